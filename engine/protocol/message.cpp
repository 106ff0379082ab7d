#include "engine/protocol/message.h"

#include "engine/protocol/catalogue.h"

#include <fmt/args.h>

namespace flowstep {

std::vector<Wording> allWordings() {
    std::vector<Wording> all;
    for (const auto part : {stepWordings(), hangWordings(), findingWordings(), sketchWordings()})
        all.insert(all.end(), part.begin(), part.end());
    return all;
}

std::string_view wordingOf(std::string_view id) {
    static const std::vector<Wording> all = allWordings();
    for (const Wording& wording : all)
        if (wording.id == id)
            return wording.english;
    return id;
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
