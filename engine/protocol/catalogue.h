#pragma once

#include <span>
#include <string_view>

namespace flowstep {

struct Wording {
    std::string_view id;
    std::string_view english;
};

// The parts of the catalogue.
std::span<const Wording> findingWordings();
std::span<const Wording> hangWordings();
std::span<const Wording> sketchWordings();
std::span<const Wording> stepWordings();

} // namespace flowstep
