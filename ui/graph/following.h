#pragma once

#include "ui/layout/outline.h"
#include "ui/workspace/focus.h"

namespace flowstep {

/// The folds that show what is at work. A backward op is shown as its forward op, unless the user
/// has opened its pass.
Folds foldsToFollow(const Focus& focus, const Hierarchy& hierarchy, const Folds& users);

/// The variable that the step's op has written, or the queue that it uses and the ops that wait
/// there.
std::vector<NodeRef> touchedByStep(const Moment& moment);
/// Each queue at which an op waits, and those ops.
std::vector<NodeRef> allQueuesAndWaiters(const Moment& moment);

} // namespace flowstep
