#pragma once

#include "engine/protocol/order.h"

#include <map>
#include <optional>

namespace flowstep {

/// The choices that a lesson makes for its run, unless the user makes others.
struct Pins {
    /// What is no seed or no preset is passed over.
    explicit Pins(const std::map<std::string, std::string>& settings);

    /// A file that pins either choice is a lesson, and a lesson's waits are skipped.
    bool isLesson() const { return seed || preset; }

    std::optional<int> seed;
    std::optional<Preset> preset;
};

} // namespace flowstep
