#pragma once

#include "engine/protocol/field_tags.h"

#include <string>
#include <string_view>
#include <vector>

namespace flowstep {

/// A sentence that is not yet in any language: an id of the catalogue, and what fills its blanks.
struct Message {
    std::string id;
    std::vector<std::string> arguments;

    bool operator==(const Message&) const = default;

    using Fields = FieldList<Field<1, &Message::id>, Field<2, &Message::arguments>>;
};

/// The catalogue's wording for an id, with `{0}`, `{1}` and so on for the arguments. An id that it
/// lacks stands for itself.
std::string_view wordingOf(std::string_view id);

std::string toText(const Message& message);
/// The sentences, parted by spaces.
std::string toText(const std::vector<Message>& messages);

} // namespace flowstep
