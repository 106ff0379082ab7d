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

} // namespace flowstep
