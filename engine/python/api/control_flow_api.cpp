#include "engine/graph/graph.h"
#include "engine/library/flow/assertions.h"
#include "engine/library/flow/cases.h"
#include "engine/library/flow/cond.h"
#include "engine/library/flow/context_description.h"
#include "engine/library/flow/functional.h"
#include "engine/library/flow/tensor_array.h"
#include "engine/library/flow/while_loop.h"
#include "engine/python/api/native_module.h"
#include "engine/python/binding/api.h"

namespace flowstep::python {

using namespace library;

namespace {

void bindTensorArrays(Api& api) {
    api.def("create_tensor_array",
            [](Builder& b, DType dtype, const Operand& size, const TensorArrayOptions& options,
               const Name& name) { return TensorArray(b, dtype, size, options, name); });
    api.def("adopt_tensor_array",
            [](DType dtype, Output handle, Output flow, const TensorArrayOptions& options) {
                return TensorArray(dtype, handle, flow, options);
            });
    api.def("array_parts", [](const TensorArray& array) {
        return std::tuple(array.dtype(), array.handle(), array.flow());
    });
    api.def("array_element_shape", [](const TensorArray& array) { return array.elementShape(); });
    api.def<&TensorArray::withFlow>("array_with_flow");
    api.def<&TensorArray::read>("array_read");
    api.def<&TensorArray::gather>("array_gather");
    api.def<&TensorArray::stack>("array_stack");
    api.def<&TensorArray::concat>("array_concat");
    api.def<&TensorArray::size>("array_size");
    api.def<&TensorArray::write>("array_write");
    api.def<&TensorArray::scatter>("array_scatter");
    api.def<&TensorArray::unstack>("array_unstack");
    api.def<&TensorArray::split>("array_split");
    api.def<&TensorArray::close>("array_close");
}

} // namespace

void bindControlFlow(Api& api) {
    bindTensorArrays(api);
    api.def("assert_true", assertTrue);
    api.def("assert_relation", assertRelation);
    api.def("assert_sign", assertSign);
    api.def("assert_near", assertNear);
    api.def("assert_rank", assertRank);
    api.def("assert_type", assertType);
    api.def("first_case", firstCase);
    api.def("indexed_case", indexedCase);
    api.def("control_flow_contexts", describeContexts);
    api.def("cond", cond);
    api.def("branch_result_for", branchResultFor);
    api.def("map_rows", mapRows);
    api.def("scan_rows", scanRows);
    api.def("fold_rows", foldRows);
    api.def("while_loop", whileLoop);
}

} // namespace flowstep::python
