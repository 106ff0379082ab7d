#pragma once

#include "engine/recording/block_file.h"
#include "engine/recording/moment.h"

namespace flowstep {

/// How far to read a recording. With neither, it is read to its end.
struct ReadingGoal {
    std::optional<StepNumber> step;
    std::optional<std::int64_t> run; ///< To the end of that run of the main thread, counted from 1.
};

struct SavedRecording {
    Moment moment;
    std::string damage; ///< Why the file ends early, if it does.
    std::shared_ptr<const BlockFile> file;
    /// Of the run that was the goal: what each op gave when it last fired, and was not dead.
    std::map<Port, ValueSummary> liveOutputs;
};

/// Reads a `.flowtrace`. Fails if it has no such step or run.
SavedRecording readRecording(const std::string& path, ReadingGoal goal = {});

} // namespace flowstep
