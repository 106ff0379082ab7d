#include "engine/library/gradients/node_gradients.h"

#include "engine/graph/graph.h"
#include "engine/graph/signature.h"
#include "engine/library/gradients/branch_gradients.h"
#include "engine/library/gradients/custom_gradients.h"
#include "engine/library/gradients/sparse_gradient.h"

#include <algorithm>

namespace flowstep::library {
namespace {

Gradients applyRule(Builder& b, const Node& node, const Gradients& upstream,
                    const GradientRule& rule) {
    Outputs dense;
    for (const Output output : node.outputs()) {
        const bool needsZeros =
            !upstream[output.index] && carriesGradient(output) && !isHandle(output.dtype());
        dense.push_back(needsZeros ? zeroGradient(b, output) : Output());
    }
    const NameScope scope(b, node.name + "_grad");
    for (std::size_t index = 0; index < dense.size(); ++index)
        if (upstream[index])
            dense[index] = toDense(b, upstream[index]);
    GradientContext context(b, node, std::move(dense));
    return rule(context);
}

Gradients chooseAndApplyRule(Builder& b, const Node& node, const Gradients& upstream) {
    if (const GradientRule custom = b.graph().extensions.get<CustomGradients>().find(node))
        return applyRule(b, node, upstream, custom);
    if (node.op->gradient == noGradient)
        return {};
    if (node.op->gradient == passGradient)
        return {upstream[0]};
    if (node.role() == OpRole::Switch || joinsBranches(node)) {
        const NameScope scope(b, node.name + "_grad");
        return node.role() == OpRole::Switch ? Gradients{gradientBeforeSwitch(b, node, upstream)}
                                             : gradientsOfBranches(b, node, upstream[0]);
    }
    if (node.op->gradient == nullptr)
        fail(ErrorCode::Lookup,
             "No gradient can pass through '{}', since ops of type {} have none. Use "
             "tf.stop_gradient if none is needed.",
             node.name, node.type());
    return applyRule(b, node, upstream, node.op->gradient);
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

Gradients gradientsOfInputs(Builder& b, const Node& node, const Gradients& upstream, bool isGated) {
    Gradients gradients = chooseAndApplyRule(b, node, upstream);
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
    if (!isGated || std::ranges::count_if(gradients, isThere) < 2)
        return gradients;
    const NameScope scope(b, b.nameScope() + "/" + node.name + "_grad/");
    return gated(b, std::move(gradients));
}

} // namespace flowstep::library
