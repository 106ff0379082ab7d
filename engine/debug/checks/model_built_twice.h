#pragma once

#include "engine/debug/checks/check.h"

namespace flowstep::checks {

/// A second copy of the variable, which has got the checkpoint's value and which the plan does not
/// use. Null if there is none.
const Node* restoredTwinOf(const Node& variable, const Session& session, const Plan& plan,
                           const ProgramFacts& facts);

Finding describeTwins(const Node& used, const Node& restored, const ProgramFacts& facts);

} // namespace flowstep::checks
