#include "engine/library/gradients/gradients.h"
#include "engine/library/gradients/sparse_gradient.h"
#include "engine/python/api/native_module.h"
#include "engine/python/binding/api.h"

namespace flowstep::python {

using namespace library;

PYTHON_STRUCT(GradientOverride, opType, firstNode, endNode, rule, ruleOf);
PYTHON_STRUCT(GradientOptions, seeds, stops, isGated, fillsUnconnectedWithZeros, sumsInPairs,
              overrides);

void bindGradients(Api& api) {
    api.def("gradients", gradients);
    api.def("hessians", hessians);
    api.def("to_dense", toDense);
}

} // namespace flowstep::python
