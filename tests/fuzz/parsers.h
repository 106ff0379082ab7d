#pragma once

#include <string>
#include <string_view>

namespace flowstep {

/// Hands the bytes to the parser of that name, and uses what comes of them as the product would.
/// A refusal is an Error, and anything else that escapes is a fault. Files go to `folder`.
void feedParser(std::string_view parser, const std::string& bytes, const std::string& folder);

} // namespace flowstep
