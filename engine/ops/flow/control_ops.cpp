#include "engine/ops/flow/flow_ops.h"
#include "engine/ops/op_support.h"

// These kernels only forward. The executor moves values between frames and iterations, by role.
// Loops are differentiated as a whole, so their ops have no gradient rule.
namespace flowstep {
namespace {

Shapes switchShapes(const ShapeContext& c) {
    c.input(1).withRank(0);
    return {c.input(0), c.input(0)};
}

void runSwitch(KernelContext& k) {
    const Tensor& predicate = k.input(1);
    require(predicate.rank() == 0, "The predicate must be a scalar, not of shape {}.",
            predicate.shape());
    k.forward(0, predicate.item<bool>() ? 1 : 0);
}

Gradients switchGradient(GradientContext& c) {
    Outputs taken;
    for (const int side : {0, 1})
        taken.push_back(c.builder().node("Switch", {c.upstream(side), c.input(1)}).output(side));
    return {c.op("Merge", {taken})};
}

constexpr OpDef switchOp{
    .type = "Switch",
    .explanation = "Sends its data to the true or the false output. The other one is dead.",
    .signature = "data: T, pred: bool -> output_false: T, output_true: T",
    .attributes = "T: type",
    .shape = switchShapes,
    .kernel = runSwitch,
    .gradient = switchGradient,
    .role = OpRole::Switch,
};

Shapes mergeShapes(const ShapeContext& c) {
    PartialShape shape = c.input(0);
    for (int index = 1; index < c.inputCount(); ++index)
        shape = shape.relaxed(c.input(index));
    return {shape, PartialShape::scalar()};
}

void runMerge(KernelContext& k) {
    for (int index = 0; index < k.inputCount(); ++index) {
        if (k.isDead(index))
            continue;
        k.forward(index, 0);
        k.setOutput(1, Tensor::scalar(index));
        return;
    }
}

Gradients mergeGradient(GradientContext& c) {
    Gradients gradients;
    for (int index = 0; index < c.inputCount(); ++index) {
        const Output wasTaken = c.op("Equal", {c.output(1), index});
        gradients.emplace_back(c.builder().node("Switch", {c.upstream(), wasTaken}).output(1));
    }
    return gradients;
}

constexpr OpDef mergeOp{
    .type = "Merge",
    .explanation = "Passes on whichever of its inputs is alive, without waiting for the others.",
    .signature = "inputs: N * T -> output: T, value_index: int32",
    .attributes = "T: type; N: int >= 1",
    .shape = mergeShapes,
    .kernel = runMerge,
    .gradient = mergeGradient,
    .role = OpRole::Merge,
};

constexpr OpDef enterOp{
    .type = "Enter",
    .explanation = "Carries a value into a loop, for its first iteration or for all of them.",
    .signature = "data: T -> output: T",
    .attributes =
        "T: type; frame_name: string; is_constant: bool = false; parallel_iterations: int = 10",
    .shape =
        [](const ShapeContext& c) {
            require(c.attr<std::int64_t>("parallel_iterations") > 0,
                    "parallel_iterations must be positive.");
            // A loop variable may change its shape, unless whoever builds the loop knows better.
            return Shapes{c.attr<bool>("is_constant") || c.isRunning() ? c.input(0)
                                                                       : PartialShape()};
        },
    .kernel = forwardFirstInput,
    .role = OpRole::Enter,
};

constexpr OpDef exitOp{
    .type = "Exit",
    .explanation = "Carries the last value of a loop variable out of its loop.",
    .signature = "data: T -> output: T",
    .attributes = "T: type",
    .shape = shapeOfFirstInput,
    .kernel = forwardFirstInput,
    .role = OpRole::Exit,
};

constexpr OpDef nextIterationOp{
    .type = "NextIteration",
    .explanation = "Carries a loop variable over to the next iteration.",
    .signature = "data: T -> output: T",
    .attributes = "T: type",
    .shape = shapeOfFirstInput,
    .kernel = forwardFirstInput,
    .role = OpRole::NextIteration,
};

constexpr OpDef loopCondOp{
    .type = "LoopCond",
    .explanation = "Marks the test that decides whether a loop goes round again.",
    .signature = "input: bool -> output: bool",
    .shape = [](const ShapeContext& c) { return Shapes{c.input(0).withRank(0)}; },
    .kernel = forwardFirstInput,
    .gradient = noGradient,
    .role = OpRole::Alias,
};

constexpr OpDef controlTriggerOp{
    .type = "ControlTrigger",
    .explanation = "Does nothing, once all that it waits for has either run or been found dead.",
    .signature = "->",
    .kernel = [](KernelContext&) {},
    .gradient = noGradient,
    .role = OpRole::ControlTrigger,
};

/// The form of an op that passes a reference variable on as a variable.
OpDef forReferences(OpDef op, std::string_view type,
                    std::string_view signature = "data: ref T -> output: ref T") {
    op.type = type;
    op.signature = signature;
    return op;
}

} // namespace

void addControlOps(OpRegistry& registry) {
    for (const OpDef& op :
         {switchOp, mergeOp, enterOp, exitOp, nextIterationOp, loopCondOp, controlTriggerOp,
          forReferences(switchOp, "RefSwitch",
                        "data: ref T, pred: bool -> output_false: ref T, output_true: ref T"),
          forReferences(mergeOp, "RefMerge",
                        "inputs: ref N * T -> output: ref T, value_index: int32"),
          forReferences(enterOp, "RefEnter"), forReferences(exitOp, "RefExit"),
          forReferences(nextIterationOp, "RefNextIteration")})
        registry.add(op);
}

} // namespace flowstep
