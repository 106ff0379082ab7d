#pragma once

#include "engine/recording/moment.h"

namespace flowstep {

struct SavedRecording {
    Moment moment;
    std::string damage; ///< Why the file ends early, if it does.
};

/// Reads a `.flowtrace` as far as that step, or to its end. Fails if it has no such step.
SavedRecording readRecording(const std::string& path, std::optional<StepNumber> step = {});

} // namespace flowstep
