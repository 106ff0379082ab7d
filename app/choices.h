#pragma once

#include "app/commands.h"
#include "engine/debug/search/search_director.h"

namespace flowstep {

/// Sets a runtime to make its choices as the options say. Returns the director that follows the
/// schedule, if there is one.
inline std::unique_ptr<search::SearchDirector> setChoices(Runtime& runtime,
                                                          const RunOptions& options) {
    runtime.scheduler().policy().preset = options.preset;
    if (options.skipsWaits)
        runtime.scheduler().skipWaits();
    if (!options.schedule)
        return nullptr;
    auto director = std::make_unique<search::SearchDirector>(runtime);
    director->follow(*options.schedule);
    return director;
}

} // namespace flowstep
