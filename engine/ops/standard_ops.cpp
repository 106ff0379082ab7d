#include "engine/ops/standard_ops.h"

#include "engine/ops/core/core_ops.h"

namespace flowstep {

OpRegistry standardOps() {
    OpRegistry registry;
    addCoreOps(registry);
    return registry;
}

} // namespace flowstep
