#include "engine/ops/core/core_ops.h"
#include "engine/ops/op_support.h"

namespace flowstep {
namespace {

constexpr OpDef constOp{
    .type = "Const",
    .explanation = "Gives a value that was fixed when the graph was built.",
    .signature = "-> output: dtype",
    .attributes = "value: tensor; dtype: type",
    .shape =
        [](const ShapeContext& c) {
            const auto& value = c.attr<Tensor>("value");
            require(value.dtype() == c.attr<DType>("dtype"), "Its value is not of its dtype.");
            return Shapes{value.shape()};
        },
    .kernel = [](KernelContext& k) { k.setOutput(0, k.attr<Tensor>("value")); },
    .gradient = noGradient,
    .role = OpRole::Constant,
};

constexpr OpDef placeholderOp{
    .type = "Placeholder",
    .explanation = "Stands for a value that each run must feed.",
    .signature = "-> output: dtype",
    .attributes = "dtype: type; shape: shape = ?",
    .shape = shapeFromAttribute,
    .kernel =
        [](KernelContext& k) {
            fail(ErrorCode::InvalidArgument,
                 "This run must feed placeholder '{}' a {} value of shape {}, in feed_dict.",
                 k.node().name, k.outputDType(0), k.attr<PartialShape>("shape"));
        },
    .gradient = noGradient,
    .role = OpRole::Placeholder,
};

constexpr OpDef placeholderWithDefaultOp{
    .type = "PlaceholderWithDefault",
    .explanation = "Gives its input, unless the run feeds it another value.",
    .signature = "input: dtype -> output: dtype",
    .attributes = "dtype: type; shape: shape",
    .shape =
        [](const ShapeContext& c) {
            c.input(0).merged(c.attr<PartialShape>("shape"));
            return shapeFromAttribute(c);
        },
    .kernel = forwardFirstInput,
    .gradient = passGradient,
    .role = OpRole::Placeholder,
};

constexpr OpDef noOp{
    .type = "NoOp",
    .explanation = "Does nothing itself; running it runs everything that it waits for.",
    .signature = "->",
    .kernel = [](KernelContext&) {},
    .gradient = noGradient,
    .role = OpRole::NoOp,
};

constexpr OpDef identityOp{
    .type = "Identity",
    .explanation = "Passes its input on without copying it. Being an op, it can wait for others.",
    .signature = "input: T -> output: T",
    .attributes = "T: type",
    .shape = shapeOfFirstInput,
    .kernel = forwardFirstInput,
    .gradient = passGradient,
    .role = OpRole::Alias,
};

constexpr OpDef refIdentityOp{
    .type = "RefIdentity",
    .explanation = "Passes a variable on as a variable, so that it can still be assigned to.",
    .signature = "input: ref T -> output: ref T",
    .attributes = "T: type",
    .shape = shapeOfFirstInput,
    .kernel = forwardFirstInput,
    .gradient = passGradient,
    .role = OpRole::Alias,
};

void callProgram(KernelContext& k) {
    std::vector<Tensor> arguments;
    arguments.reserve(k.inputCount());
    for (int index = 0; index < k.inputCount(); ++index)
        arguments.push_back(k.input(index));
    const auto results =
        k.session().callProgram(k.attr<std::string>("token"), std::move(arguments));
    if (!results)
        return;
    require(k.outputCount() == 0 || std::ssize(*results) == k.outputCount(),
            "The Python function returned {} value(s), but Tout lists {}.", results->size(),
            k.outputCount());
    for (int index = 0; index < k.outputCount(); ++index) {
        const Tensor& result = (*results)[index];
        require(result.dtype() == k.outputDType(index),
                "Result {} of the Python function is {}, but Tout says {}.", index, result.dtype(),
                k.outputDType(index));
        k.setOutput(index, result);
    }
}

constexpr OpDef pyFuncOp{
    .type = "PyFunc",
    .explanation =
        "Calls a Python function of the program on its inputs, and waits for the result.",
    .signature = "input: Tin -> output: Tout",
    .attributes = "token: string; Tin: list(type); Tout: list(type)",
    .kernel = callProgram,
    .gradient = noGradient,
    .role = OpRole::Stateful,
};

} // namespace

void addBasicOps(OpRegistry& registry) {
    for (const OpDef& op : {constOp, placeholderOp, placeholderWithDefaultOp, noOp, identityOp,
                            refIdentityOp, pyFuncOp})
        registry.add(op);
    OpDef withRequiredShape = placeholderOp;
    withRequiredShape.type = "PlaceholderV2";
    withRequiredShape.attributes = "dtype: type; shape: shape";
    registry.add(withRequiredShape);
    registry.addAlias("PyFuncStateless", "PyFunc");
}

} // namespace flowstep
