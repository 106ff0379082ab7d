#pragma once

#include "engine/runtime/plan.h"

namespace flowstep {

/// An op by which that run would read or write files, or null.
const Node* fileOpOf(const RunSignature& signature);

} // namespace flowstep
