#include "engine/graph/arithmetic.h"
#include "engine/graph/graph.h"
#include "engine/library/flow/cond.h"
#include "engine/library/flow/tensor_array.h"
#include "engine/library/flow/while_loop.h"
#include "tests/ops/op_sample.h"

namespace flowstep::samples {
namespace {

using Step = std::function<Output(Output round, Output value)>;

Output choose(Builder& b, Output test, const std::function<Output()>& first,
              const std::function<Output()>& second) {
    return library::cond(
        b, test, [&] { return Outputs{first()}; }, [&] { return Outputs{second()}; })[0];
}

Output repeat(Builder& b, const Operand& rounds, Output start, const Step& step) {
    const auto test = [&](const Outputs& values) { return b.op("Less", {values[0], rounds}); };
    const auto body = [&](const Outputs& values) {
        return Outputs{add(b, values[0], 1), step(values[0], values[1])};
    };
    return library::whileLoop(b, test, body, {0, start},
                              {.shapeInvariants = {PartialShape::scalar(), PartialShape()}})[1];
}

Outputs branches(Scene& s) {
    const Output x = s.reals({2});
    const Output y = s.reals({2}, 1, 2);
    Outputs results;
    for (const bool side : {false, true})
        results.push_back(choose(
            s.b, s.fed(Tensor::scalar(side)), [&] { return mul(s.b, x, y); },
            [&] { return s.b.op("Exp", {x}); }));
    return results;
}

Outputs bareSwitch(Scene& s) {
    const Outputs sides = s.op("Switch", {s.reals({2}), s.fed(Tensor::scalar(true))});
    return {s.op("Merge", {Outputs{neg(s.b, sides[0]), s.b.op("Sin", {sides[1]})}})[0]};
}

Outputs loopInBranchInLoop(Scene& s) {
    Builder& b = s.b;
    const Output weights = s.reals({2}, 0.5, 1.5);
    const Step turn = [&](Output, Output value) { return b.op("Sin", {mul(b, value, weights)}); };
    return {repeat(b, 4, s.reals({2}), [&](Output round, Output value) {
        return choose(
            b, b.op("NotEqual", {round, 2}), [&] { return repeat(b, round, value, turn); },
            [&] { return add(b, value, weights); });
    })};
}

/// A loop of one round whose variable is a reference, which only a graph file can have.
Outputs referenceLoop(Scene& s) {
    const Output variable = s.variable(tensorOf({}, {0}));
    const Output entered = s.op("RefEnter", {variable}, {{"frame_name", "loop"}})[0];
    const Outputs merged = s.op("RefMerge", {Outputs{entered, entered}});
    const Output isFirst = s.b.op("Equal", {merged[1], s.b.op("ZerosLike", {merged[1]})});
    const Outputs sides = s.op("RefSwitch", {merged[0], s.b.op("LoopCond", {isFirst})});
    s.b.graph().replaceInput(*merged[0].node, 1, s.op("RefNextIteration", {sides[1]})[0]);
    return s.op("RefExit", {sides[0]});
}

Outputs referenceBranch(Scene& s) {
    const Output side = s.ints({}, {1}, DType::Bool);
    const Outputs sides = s.op("RefSwitch", {s.variedVariable({2}, false), side});
    return {s.op("RefMerge", {sides})[0]};
}

Outputs stackedValue(Scene& s) {
    const Attrs attrs{{"elem_type", DType::Int32}};
    const Output stack = s.op("StackV2", {-1}, attrs)[0];
    const ControlDependencies after(s.b, {s.op("StackPushV2", {stack, s.ints({1}, {5})})[0].node});
    return s.op("StackPopV2", {stack}, attrs);
}

Outputs rowsOfAnArray(Scene& s) {
    const auto rows = library::TensorArray(s.b, DType::Float64, 3, {.clearsAfterRead = false})
                          .scatter(s.b, Ints{2, 0}, s.reals({2, 3}))
                          .write(s.b, 1, s.reals({3}));
    return {rows.read(s.b, 2), rows.stack(s.b)};
}

Outputs piecesOfAnArray(Scene& s) {
    const library::TensorArray empty(s.b, DType::Float64, 2, {.infersShape = false});
    const Output whole = empty.split(s.b, s.reals({3, 2}), Ints{1, 2}).concat(s.b);
    const ControlDependencies after(s.b, {whole.node});
    s.op("TensorArrayCloseV3", {empty.handle()});
    return {whole};
}

Outputs gradientArray(Scene& s) {
    const library::TensorArray array(s.b, DType::Float32, 2);
    return {s.op("TensorArrayGradV3", {array.handle(), array.flow()}, {{"source", "test"}})[1]};
}

} // namespace

void addControlFlowSamples(Samples& all) {
    all.addGraph("Switch Merge", branches);
    all.addGraph("Switch Merge", bareSwitch);
    all.addGraph("Enter Exit NextIteration LoopCond", loopInBranchInLoop);
    all.addGraph("RefEnter RefMerge RefSwitch RefNextIteration RefExit", referenceLoop);
    all.addGraph("RefSwitch RefMerge", referenceBranch);
    all.add("ControlTrigger", INPUTS());
    all.addGraph("StackV2 StackPushV2 StackPopV2", stackedValue);
    all.add("Stack", INPUTS(), {{"elem_type", DType::Int32}});
    all.add("DisableCopyOnRead", INPUTS(s.resourceVariable(tensorOf({1}, {1}))));
    all.addGraph("TensorArrayV3 TensorArrayScatterV3 TensorArrayWriteV3 TensorArrayReadV3 "
                 "TensorArraySizeV3 TensorArrayGatherV3",
                 rowsOfAnArray);
    all.addGraph("TensorArraySplitV3 TensorArrayConcatV3 TensorArrayCloseV3", piecesOfAnArray);
    all.addGraph("TensorArrayGradV3", gradientArray);

    all.add("Print", INPUTS(s.reals({2}), Outputs{s.ints({1}, {1})}), {{"first_n", 0}});
    all.add("PrintV2", INPUTS(""), {{"end", ""}});
    all.add("StringFormat", INPUTS(Outputs{s.reals({2})}));
    all.add("Assert", INPUTS(true, Outputs{s.reals({2})}));
}

} // namespace flowstep::samples
