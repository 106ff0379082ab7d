#include "engine/graph/constant_value.h"
#include "engine/library/array/batch_gathering.h"
#include "engine/library/array/generators.h"
#include "engine/library/array/joining.h"
#include "engine/library/array/patterns.h"
#include "engine/library/array/reshaping.h"
#include "engine/library/array/selecting.h"
#include "engine/library/array/slicing.h"
#include "engine/library/array/sorting.h"
#include "engine/python/api/native_module.h"
#include "engine/python/binding/api.h"

namespace flowstep::python {

using namespace library;

PYTHON_STRUCT(OneHotOptions, on, off, axis, dtype);
PYTHON_STRUCT(Subscript, kind, start, stop, step);

void bindArrays(Api& api) {
    api.def("zeros", zeros);
    api.def("ones", ones);
    api.def("zeros_like", zerosLike);
    api.def("ones_like", onesLike);
    api.def("shape_of", shapeOf);
    api.def("size_of", sizeOf);
    api.def("rank_of", rankOf);
    api.def("concat", concat);
    api.def("stack", stack);
    api.def("unstack", unstack, "axis count name");
    api.def("split", split);
    api.def("one_hot", oneHot);
    api.def("sequence_mask", sequenceMask);
    api.def("meshgrid", meshgrid);
    api.def("eye", eye);
    api.def("reshape", reshape);
    api.def("expand_dims", expandDims);
    api.def("squeeze", squeeze);
    api.def("tile", tile);
    api.def("transpose", transpose);
    api.def("matrix_transpose", matrixTranspose);
    api.def("pad", pad);
    api.def("gather", gather);
    api.def("batch_gather", batchGather, "batch_axes axis name");
    api.def("gather_nd", gatherNd);
    api.def("batch_gather_nd", batchGatherNd);
    api.def("boolean_mask", booleanMask);
    api.def("subscript", subscript);
    api.def("slice", slice);
    api.def("constant_value_as_shape", constantValueAsShape);
    api.def("sort", sort);
    api.def("argsort", argsort);
    api.def("search_sorted", searchSorted);
    api.def("where", [](Builder& b, const Operand& condition, const Name& name) {
        return where(b, condition, name);
    });
}

} // namespace flowstep::python
