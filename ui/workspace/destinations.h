// Moves the cursor by the numbers that a training program goes by.
#pragma once

#include "ui/workspace/workspace.h"

namespace flowstep {

enum class Counter : std::uint8_t { GlobalStep, Run, Step };

/// What the counter shows at the cursor. Gives nothing for a program without a global step.
std::optional<std::int64_t> countAtCursor(const Workspace& workspace, Counter counter);
/// What it shows at the end of the recording.
std::optional<std::int64_t> lastCount(const Workspace& workspace, Counter counter);

/// Why `goToCount` cannot go there, if it cannot.
QString whyUnreachable(const Workspace& workspace, Counter counter, std::int64_t count);
/// Goes to that step, to the end of that run of the main thread, or to the end of the run that gave
/// the global step that value. A program that has not come so far runs on.
void goToCount(Workspace& workspace, Counter counter, std::int64_t count);

/// Goes to where the selected op, or else that of this step, fires the time before or after. For a
/// variable that is its write.
void goToOtherIteration(Workspace& workspace, bool goesBack);

} // namespace flowstep
