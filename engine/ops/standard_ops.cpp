#include "engine/ops/standard_ops.h"

#include "engine/ops/array/array_ops.h"
#include "engine/ops/core/core_ops.h"
#include "engine/ops/data/data_ops.h"
#include "engine/ops/flow/flow_ops.h"
#include "engine/ops/image/image_ops.h"
#include "engine/ops/io/io_ops.h"
#include "engine/ops/math/math_ops.h"
#include "engine/ops/nn/nn_ops.h"
#include "engine/ops/sparse/sparse_ops.h"
#include "engine/ops/strings/string_ops.h"

namespace flowstep {

OpRegistry standardOps() {
    OpRegistry registry;
    for (const auto& [family, addFamily] : {std::pair("basic", &addCoreOps),
                                            {"flow", addFlowOps},
                                            {"array", addArrayOps},
                                            {"math", addMathOps},
                                            {"network", addNnOps},
                                            {"string", addStringOps},
                                            {"sparse", addSparseOps},
                                            {"image", addImageOps},
                                            {"input and output", addIoOps},
                                            {"dataset", addDataOps}}) {
        registry.beginFamily(family);
        addFamily(registry);
    }
    return registry;
}

OpRegistry graphFileOps() {
    OpRegistry registry = standardOps();
    for (const auto& [family, addFamily] : {std::pair("flow", &addLaterFlowOps),
                                            {"array", addBandOps},
                                            {"math", addLaterMathOps},
                                            {"network", addLaterNnOps},
                                            {"image", addLaterBoxOps}}) {
        registry.beginFamily(family);
        addFamily(registry);
    }
    for (const char* type : {"Equal", "NotEqual"})
        registry.redeclare(type, "T: {floating, index, complex, int8, int16, uint8, bool, string}; "
                                 "incompatible_shape_error: bool = true");
    registry.redeclare("AssignVariableOp", "dtype: type; validate_shape: bool = false");
    return registry;
}

} // namespace flowstep
