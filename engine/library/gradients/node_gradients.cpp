#include "engine/library/gradients/node_gradients.h"

#include "engine/graph/graph.h"
#include "engine/graph/op_registry.h"
#include "engine/graph/signature.h"
#include "engine/library/array/generators.h"
#include "engine/library/gradients/backward_loop.h"
#include "engine/library/gradients/branch_gradients.h"
#include "engine/library/gradients/sparse_gradient.h"

#include <algorithm>
#include <ranges>

namespace flowstep::library {
namespace {

using OwnRule = Gradients (*)(GradientContext&);

const GradientOverride* overrideFor(const Node& node, const GradientOptions& options) {
    for (const GradientOverride& one : options.overrides | std::views::reverse)
        if (one.firstNode <= node.id && node.id < one.endNode && one.opType == node.type())
            return &one;
    return nullptr;
}

OwnRule ownRuleFor(const Node& node, const GradientOverride* override) {
    const OpType* op =
        override != nullptr ? node.graph->registry().find(override->ruleOf) : node.op;
    if (op == nullptr || op->gradient == nullptr)
        fail(ErrorCode::Lookup,
             "No gradient can pass through '{}', since none is registered for {}. Use "
             "tf.stop_gradient if none is needed.",
             node.name, override != nullptr ? std::string_view(override->ruleOf) : node.type());
    return op->gradient;
}

Gradients completed(Builder& b, const Node& node, Gradients upstream) {
    for (const Output output : node.outputs()) {
        Gradient& gradient = upstream[output.index];
        if (!gradient && isBranchGateway(node))
            gradient = zerosOfOtherBranch(b, output);
        else if (!gradient && carriesGradient(output) && !isHandle(output.dtype()))
            gradient = zerosInPlaceOf(b, output);
    }
    return upstream;
}

Gradients applyOwnRule(Builder& b, const Node& node, const Gradients& upstream, OwnRule rule) {
    if (isBranchGateway(node))
        return {gradientBeforeSwitch(b, node, upstream)};
    if (joinsBranches(node))
        return gradientsOfBranches(b, node, upstream[0]);
    GradientContext context(b, node, upstream, [](Builder& builder, const Gradient& gradient) {
        return toDense(builder, gradient);
    });
    return rule(context);
}

Gradients applyProgramRule(const Node& node, const Gradients& upstream,
                           const GradientOverride& override) {
    Gradients gradients = override.rule(&node, upstream);
    if (gradients.size() != node.inputs.size())
        fail(ErrorCode::Value, "'{}' has {} input(s), but was given {} gradient(s) for them.",
             node.name, node.inputs.size(), gradients.size());
    return gradients;
}

void fitToInput(Builder& b, const Node& node, Output input, const Gradient& gradient) {
    const OutputType wanted = valueTypeOf(input);
    const Output values = gradient.values;
    if (values.dtype() != wanted.dtype ||
        (!gradient.isSparse() && !values.shape().isCompatibleWith(wanted.shape)))
        fail(ErrorCode::Value,
             "The gradient of '{}' for its input '{}' is {} of shape {}, but must be {} of shape "
             "{}.",
             node.name, input.name(), values.dtype(), values.shape(), wanted.dtype, wanted.shape);
    if (!gradient.isSparse())
        b.graph().refineShape(values, wanted.shape);
}

} // namespace

bool carriesGradient(Output tensor) {
    return isFloating(tensor.dtype()) || isComplex(tensor.dtype()) || isHandle(tensor.dtype());
}

Output zerosInPlaceOf(Builder& b, Output tensor) {
    if (openBackwardLoop(b) == nullptr)
        return zerosLike(b, tensor, DType::Invalid, {}, false);
    // Neither of these needs the forward loop to keep the tensor.
    return tensor.shape().isFullyKnown() ? zerosOfKnownShape(b, tensor.type())
                                         : zerosOfUnknownShape(b, tensor);
}

Gradients gradientsOfInputs(Builder& b, const Node& node, const Gradients& upstream,
                            const GradientOptions& options) {
    const GradientOverride* override = overrideFor(node, options);
    const bool isProgramRule = override != nullptr && override->rule;
    const OwnRule rule = isProgramRule ? nullptr : ownRuleFor(node, override);
    if (rule == noGradient)
        return {};
    const Gradients whole = completed(b, node, upstream);

    const NameScope scope(b, node.name + "_grad");
    Gradients gradients = isProgramRule ? applyProgramRule(node, whole, *override)
                                        : applyOwnRule(b, node, whole, rule);
    if (gradients.size() > node.inputs.size())
        fail(ErrorCode::Value, "'{}' has {} input(s), but was given {} gradients for them.",
             node.name, node.inputs.size(), gradients.size());
    gradients.resize(node.inputs.size());
    for (std::size_t index = 0; index < gradients.size(); ++index) {
        if (!carriesGradient(node.inputs[index]))
            gradients[index] = {};
        else if (gradients[index])
            fitToInput(b, node, node.inputs[index], gradients[index]);
    }
    const auto isThere = [](const Gradient& gradient) { return static_cast<bool>(gradient); };
    if (!options.isGated || std::ranges::count_if(gradients, isThere) < 2)
        return gradients;
    const ColocateWith alone(b, nullptr, true);
    return gated(b, std::move(gradients));
}

} // namespace flowstep::library
