#include "engine/ops/standard_ops.h"

#include "engine/ops/array/array_ops.h"
#include "engine/ops/core/core_ops.h"
#include "engine/ops/flow/flow_ops.h"
#include "engine/ops/math/math_ops.h"

namespace flowstep {

OpRegistry standardOps() {
    OpRegistry registry;
    addCoreOps(registry);
    addFlowOps(registry);
    addArrayOps(registry);
    addMathOps(registry);
    return registry;
}

} // namespace flowstep
