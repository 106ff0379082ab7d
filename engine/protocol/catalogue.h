#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace flowstep {

struct Wording {
    std::string_view id;
    std::string_view english;
};

/// Of a node that calls a function, and so has no op in the registry.
inline constexpr std::string_view callExplanation =
    "Calls a function, whose body is drawn beside it, and gives its results.";

std::vector<Wording> allWordings();

// The parts of the catalogue.
std::span<const Wording> findingWordings();
std::span<const Wording> hangWordings();
std::span<const Wording> sketchWordings();
std::span<const Wording> stepWordings();

} // namespace flowstep
