#pragma once

#include "engine/graph/op_registry.h"

namespace flowstep {

/// Every op that Flowstep can run.
OpRegistry standardOps();

} // namespace flowstep
