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

PYTHON_STRUCT(AssertOptions, message, data, shownElements);
PYTHON_STRUCT(TensorArrayOptions, elementShape, grows, clearsAfterRead, infersShape, arrayName);
PYTHON_STRUCT(RowLoopOptions, parallelIterations, allowsGradients, infersShape, runsBackwards);
PYTHON_STRUCT(LoopOptions, shapeInvariants, parallelIterations, allowsGradients, maximumIterations);
PYTHON_STRUCT(Case, predicate, build);
PYTHON_STRUCT(LoopDescription, parallelIterations, allowsGradients, testPivot, bodyPivot,
              maximumIterations, enters, exits);
PYTHON_STRUCT(ContextDescription, name, outer, pivot, predicate, side, loop, values,
              externalValues);

namespace {

void bindTensorArrays(Api& api) {
    api.def("create_tensor_array",
            [](Builder& b, DType dtype, const Operand& size, const TensorArrayOptions& options,
               const Name& name) { return TensorArray(b, dtype, size, options, name); });
    api.def(
        "adopt_tensor_array",
        [](DType dtype, Output handle, Output flow, const TensorArrayOptions& options) {
            return TensorArray(dtype, handle, flow, options);
        },
        "handle flow options");
    api.def<&TensorArray::dtype>("array_dtype");
    api.def<&TensorArray::handle>("array_handle");
    api.def<&TensorArray::flow>("array_flow");
    api.def<&TensorArray::elementShape>("array_element_shape");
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
    api.def("assert_near", assertNear, "relative absolute options name");
    api.def("assert_rank", assertRank);
    api.def("assert_type", assertType);
    api.def("first_case", firstCase);
    api.def("indexed_case", indexedCase);
    api.def("control_flow_contexts", describeContexts);
    api.def("cond", cond, "when_true when_false name");
    api.def("branch_result_for", branchResultFor);
    api.def("map_rows", mapRows);
    api.def("scan_rows", scanRows);
    api.def("fold_rows", foldRows);
    api.def("while_loop", whileLoop);
}

} // namespace flowstep::python
