#pragma once

#include "ui/layout/outline.h"
#include "ui/workspace/focus.h"

namespace flowstep {

/// The folds that show what is at work. A backward op is shown as its forward op, unless the user
/// has opened its pass.
Folds foldsToFollow(const Focus& focus, const Hierarchy& hierarchy, const Folds& users);

} // namespace flowstep
