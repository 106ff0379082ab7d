#include "engine/library/gradients/branch_gradients.h"

#include "engine/library/flow/cond_branch.h"
#include "engine/library/gradients/sparse_gradient.h"

namespace flowstep::library {
namespace {

const CondBranch* branchOf(Output value) {
    return dynamic_cast<const CondBranch*>(value.node->context);
}

/// Zeros that are alive only when the Switch takes this side.
Output zerosOnSide(Builder& b, const Node& gateway, int side) {
    Output data = gateway.inputs[0];
    if (data.dtype() == DType::Resource)
        data = b.op("ReadVariableOp", {data}, {{"dtype", valueTypeOf(data).dtype}});
    return zeroGradient(b, b.node("Switch", {data, gateway.inputs[1]}).output(side));
}

} // namespace

bool joinsBranches(const Node& node) {
    if (node.role() != OpRole::Merge || node.inputs.size() != 2)
        return false;
    const CondBranch* first = branchOf(node.inputs[0]);
    return first != nullptr && !first->side() && branchOf(node.inputs[1]) == &first->sibling();
}

Gradients gradientsOfBranches(Builder& b, const Node& merge, const Gradient& upstream) {
    const Output predicate = branchOf(merge.inputs[0])->fork().predicate;
    Gradients sides(2);
    for (const auto part : {&Gradient::values, &Gradient::indices, &Gradient::denseShape}) {
        if (!(upstream.*part))
            continue;
        const Node& fork = b.node("Switch", {upstream.*part, predicate}, {}, "cond_grad");
        for (const int side : {0, 1})
            sides[side].*part = fork.output(side);
    }
    return sides;
}

Gradient gradientBeforeSwitch(Builder& b, const Node& gateway, Gradients upstream) {
    for (const int side : {0, 1})
        if (!upstream[side])
            upstream[side] = zerosOnSide(b, gateway, side);
    const auto join = [&](const Outputs& sides) { return b.op("Merge", {sides}, {}, "cond_grad"); };
    if (!upstream[0].isSparse() && !upstream[1].isSparse())
        return join({upstream[0].values, upstream[1].values});

    // The indices and shape may be constants, so they must be told which side is alive.
    upstream = toSparseAlike(b, upstream);
    const auto choose = [&](Output Gradient::*part) {
        Outputs sides;
        for (const int side : {0, 1}) {
            Output value = upstream[side].*part;
            if (value.dtype() != (upstream[0].*part).dtype())
                value = b.op("Cast", {value}, {{"DstT", (upstream[0].*part).dtype()}});
            sides.push_back(b.node("Switch", {value, gateway.inputs[1]}).output(side));
        }
        return join(sides);
    };
    return {join({upstream[0].values, upstream[1].values}), choose(&Gradient::indices),
            choose(&Gradient::denseShape)};
}

} // namespace flowstep::library
