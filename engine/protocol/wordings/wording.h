#pragma once

#include <string_view>

namespace flowstep {

/// One sentence of the catalogue. Its blanks `{0}`, `{1}` and so on stand for a message's
/// arguments.
struct Wording {
    std::string_view id;
    std::string_view english;
};

} // namespace flowstep
