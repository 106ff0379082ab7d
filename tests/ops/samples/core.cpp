#include "tests/ops/op_sample.h"

namespace flowstep::samples {
namespace {

void addBasics(Samples& all) {
    const Tensor value = tensorOf({2}, {1, 2});
    all.add("Const", INPUTS(), {{"dtype", value.dtype()}, {"value", value}});
    all.add("NoOp", INPUTS());
    all.add("Identity", INPUTS(s.reals({2, 3})));
    all.add("PlaceholderWithDefault", INPUTS(s.reals({2, 3})), {{"shape", PartialShape{-1, 3}}});
    all.add("PyFunc PyFuncStateless", INPUTS(Outputs{s.reals({2})}),
            {{"token", "echo"}, {"Tout", DTypes{DType::Float64}}});
}

void addVariables(Samples& all) {
    const Tensor value = tensorOf({2, 1}, {1, 2});
    const Attrs typed{{"dtype", value.dtype()}};
    for (const char* type : {"Variable", "VariableV2"})
        all.addGraph(type, [=](Scene& s) {
            const Attrs attrs{{"dtype", value.dtype()}, {"shape", PartialShape(value.shape())}};
            return s.op("Assign", {s.b.op(type, {}, attrs), value});
        });
    all.add("RefIdentity", INPUTS(s.variedVariable({2}, false)));
    all.add("IsVariableInitialized", INPUTS(s.variable(value)));
    all.add("Assign AssignAdd AssignSub", INPUTS(s.variable(value), s.reals({2, 1})));
    all.add("CountUpTo", INPUTS(s.variable(Tensor::scalar(1))), {{"limit", 3}});

    all.addGraph("ReadVariableOp VarHandleOp", [=](Scene& s) {
        return s.op("ReadVariableOp", {s.variedVariable({2, 3})}, typed);
    });
    all.add("VarIsInitializedOp", INPUTS(s.resourceVariable(value)));
    all.add("AssignVariableOp AssignAddVariableOp AssignSubVariableOp",
            INPUTS(s.resourceVariable(value), s.reals({2, 1})));
    all.add("ResourceCountUpTo", INPUTS(s.resourceVariable(Tensor::scalar(1))),
            {{"limit", 3}, {"T", DType::Int32}});
}

/// Puts four items in, and takes them out in each of the three ways.
Outputs useQueue(Scene& s, const std::string& type) {
    const DTypes dtypes{DType::Int64, DType::Float64};
    const bool hasPriority = type == "PriorityQueueV2";
    const PartialShape row{type == "PaddingFIFOQueueV2" ? unknownSize : 2};
    const Output queue =
        s.b.op(type, {},
               {{"component_types", hasPriority ? DTypes{DType::Float64} : dtypes},
                {"shapes", hasPriority ? Shapes{row} : Shapes{PartialShape::scalar(), row}}});
    s.prepare(
        s.b.node("QueueEnqueueV2", {queue, Outputs{s.ints({}, {5}, DType::Int64), s.reals({2})}}));
    s.prepare(s.b.node("QueueEnqueueManyV2",
                       {queue, Outputs{s.ints({3}, {3, 1, 2}, DType::Int64), s.reals({3, 2})}}));
    const Attrs taken{{"component_types", dtypes}};
    s.prepare(s.b.node("QueuePeek", {queue, 1}, taken));
    s.prepare(s.b.node("QueueDequeueV2", {queue}, taken));
    s.prepare(s.b.node("QueueDequeueManyV2", {queue, 2}, taken));
    s.prepare(s.b.node("QueueCloseV2", {queue}));
    s.op("QueueDequeueUpToV2", {queue, 5}, taken);
    return {s.b.op("QueueSizeV2", {queue}), s.b.op("QueueIsClosedV2", {queue})};
}

Outputs useAccumulator(Scene& s) {
    const Output handle = s.b.op("ConditionalAccumulator", {},
                                 {{"dtype", DType::Float64}, {"shape", PartialShape{2}}});
    s.prepare(s.b.node("AccumulatorSetGlobalStep", {handle, 1}));
    s.prepare(s.b.node("AccumulatorApplyGradient", {handle, 1, s.reals({2})}));
    s.prepare(s.b.node("AccumulatorNumAccumulated", {handle}));
    return s.op("AccumulatorTakeGradient", {handle, 1}, {{"dtype", DType::Float64}});
}

Outputs useSparseAccumulator(Scene& s) {
    const Output handle = s.b.op("SparseConditionalAccumulator", {},
                                 {{"dtype", DType::Float64}, {"shape", PartialShape{3, 2}}});
    s.prepare(s.b.node("SparseAccumulatorApplyGradient",
                       {handle, 0, Ints{2}, s.reals({1, 2}), Ints{3, 2}},
                       {{"has_known_shape", true}}));
    return s.op("SparseAccumulatorTakeGradient", {handle, 1}, {{"dtype", DType::Float64}});
}

Outputs useBarrier(Scene& s) {
    const Attrs typed{{"component_types", DTypes{DType::Float64}}};
    const Output handle = s.b.op("Barrier", {}, typed);
    s.prepare(s.b.node("BarrierInsertMany", {handle, s.texts({2}, {"a", "b"}), s.reals({2, 3})},
                       {{"component_index", 0}}));
    for (const char* type : {"BarrierReadySize", "BarrierIncompleteSize", "BarrierClose"})
        s.prepare(s.b.node(type, {handle}));
    return s.op("BarrierTakeMany", {handle, 2}, typed);
}

} // namespace

void addCoreSamples(Samples& all) {
    addBasics(all);
    addVariables(all);
    for (const std::string type :
         {"FIFOQueueV2", "PaddingFIFOQueueV2", "PriorityQueueV2", "RandomShuffleQueueV2"})
        all.addGraph(type + " QueueEnqueueV2 QueueEnqueueManyV2 QueueDequeueV2 QueueDequeueManyV2 "
                            "QueueDequeueUpToV2 QueueCloseV2 QueueSizeV2 QueueIsClosedV2 QueuePeek",
                     [=](Scene& s) { return useQueue(s, type); });
    all.add("QueueClear",
            INPUTS(s.b.op("FIFOQueueV2", {}, {{"component_types", DTypes{DType::Int32}}})));
    all.addGraph("ConditionalAccumulator AccumulatorSetGlobalStep AccumulatorApplyGradient "
                 "AccumulatorNumAccumulated AccumulatorTakeGradient",
                 useAccumulator);
    all.addGraph(
        "SparseConditionalAccumulator SparseAccumulatorApplyGradient SparseAccumulatorTakeGradient",
        useSparseAccumulator);
    all.addGraph("Barrier BarrierInsertMany BarrierReadySize BarrierIncompleteSize BarrierClose "
                 "BarrierTakeMany",
                 useBarrier);
}

} // namespace flowstep::samples
