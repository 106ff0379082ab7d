#pragma once

#include "engine/graph/op_registry.h"

namespace flowstep {

/// The ops that programs build, as TensorFlow 1.14 has them.
OpRegistry standardOps();
/// Those, and the ops and attributes that only graph files of other versions have.
OpRegistry graphFileOps();

} // namespace flowstep
