#pragma once

#include "app/commands.h"
#include "engine/debug/search/conductor.h"

namespace flowstep {

/// Sets a runtime to make its choices as the options say. Gives a conductor if there is a schedule.
inline std::unique_ptr<search::Conductor> setChoices(Runtime& runtime, const RunOptions& options) {
    runtime.scheduler().policy().preset = options.preset;
    if (!options.schedule)
        return nullptr;
    auto conductor = std::make_unique<search::Conductor>(runtime);
    conductor->follow(*options.schedule);
    return conductor;
}

} // namespace flowstep
