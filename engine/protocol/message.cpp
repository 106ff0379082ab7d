#include "engine/protocol/message.h"

#include "engine/protocol/catalogue.h"

#include <fmt/args.h>

namespace flowstep {

std::string_view wordingOf(std::string_view id) {
    const std::optional<Wording> wording = findWording(id);
    return wording ? wording->english : id;
}

std::string toText(const Message& message) {
    fmt::dynamic_format_arg_store<fmt::format_context> arguments;
    for (const std::string& argument : message.arguments)
        arguments.push_back(argument);
    return fmt::vformat(wordingOf(message.id), arguments);
}

std::string toText(const std::vector<Message>& messages) {
    std::string text;
    for (const Message& message : messages)
        text += (text.empty() ? "" : " ") + toText(message);
    return text;
}

} // namespace flowstep
