#include "engine/ops/array/array_support.h"

namespace flowstep {
namespace {

constexpr OpDef stopGradientOp{
    .type = "StopGradient",
    .explanation = "Passes its input on, but lets no gradient flow back through it.",
    .signature = "input: T -> output: T",
    .attributes = "T: type",
    .shape = shapeOfFirstInput,
    .kernel = forwardFirstInput,
    .gradient = noGradient,
    .role = OpRole::Alias,
};

constexpr OpDef preventGradientOp{
    .type = "PreventGradient",
    .explanation = "Passes its input on, and makes asking for its gradient an error.",
    .signature = "input: T -> output: T",
    .attributes = "T: type; message: string =",
    .shape = shapeOfFirstInput,
    .kernel = forwardFirstInput,
    .role = OpRole::Alias,
};

constexpr OpDef guaranteeConstOp{
    .type = "GuaranteeConst",
    .explanation = "Passes its input on, with the promise that it is the same in each run.",
    .signature = "input: T -> output: T",
    .attributes = "T: {number, bool, string}",
    .shape = shapeOfFirstInput,
    .kernel = forwardFirstInput,
    .role = OpRole::Alias,
};

constexpr OpDef snapshotOp{
    .type = "Snapshot",
    .explanation = "Copies its input, so that later writes to a variable leave the copy as it is.",
    .signature = "input: T -> output: T",
    .attributes = "T: type",
    .shape = shapeOfFirstInput,
    .kernel = [](KernelContext& k) { k.setOutput(0, k.input(0).clone()); },
    .gradient = passGradient,
};

constexpr OpDef identitiesOp{
    .type = "IdentityN",
    .explanation = "Passes several inputs on together, once all of them are there.",
    .signature = "input: T -> output: T",
    .attributes = "T: list(type) >= 1",
    .shape =
        [](const ShapeContext& c) {
            Shapes shapes;
            for (int index = 0; index < c.inputCount(); ++index)
                shapes.push_back(c.input(index));
            return shapes;
        },
    .kernel =
        [](KernelContext& k) {
            for (int index = 0; index < k.inputCount(); ++index)
                k.forward(index, index);
        },
    .gradient =
        [](GradientContext& c) {
            Gradients gradients;
            for (int index = 0; index < c.inputCount(); ++index)
                gradients.push_back(c.given(index));
            return gradients;
        },
    .role = OpRole::Alias,
};

constexpr OpDef ensureShapeOp{
    .type = "EnsureShape",
    .explanation = "Passes its input on, and fails if it has another shape than the one expected.",
    .signature = "input: T -> output: T",
    .attributes = "shape: shape; T: type",
    .shape =
        [](const ShapeContext& c) {
            return Shapes{c.input(0).merged(c.attr<PartialShape>("shape"))};
        },
    .kernel =
        [](KernelContext& k) {
            k.inferShapes();
            k.forward(0, 0);
        },
    .gradient = passGradient,
    .role = OpRole::Alias,
};

} // namespace

void addPassingOps(OpRegistry& registry) {
    for (const OpDef& op : {stopGradientOp, preventGradientOp, guaranteeConstOp, snapshotOp,
                            identitiesOp, ensureShapeOp})
        registry.add(op);
}

} // namespace flowstep
