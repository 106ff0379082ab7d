#include "engine/library/gradients/branch_gradients.h"

#include "engine/library/array/generators.h"
#include "engine/library/flow/cond_branch.h"
#include "engine/library/gradients/backward_loop.h"
#include "engine/library/gradients/sparse_gradient.h"

namespace flowstep::library {
namespace {

const CondBranch* branchOf(Output value) {
    return dynamic_cast<const CondBranch*>(value.node->context);
}

Output zerosOfOtherBranchInLoop(Builder& b, BackwardLoop& loop, Output unused) {
    const Node& gateway = *unused.node;
    const OutputType type = valueTypeOf(unused);
    if (type.shape.isFullyKnown())
        return b.node("Switch", {zerosOfKnownShape(b, type), gateway.inputs[1]})
            .output(unused.index);
    // The forward loop measures the value in the iterations that take the other branch.
    CondBranch& other = branchOf(unused)->sibling();
    const Output passed =
        wiredNode(b, &other, "Switch", {gateway.inputs[0], gateway.inputs[1]}).output(unused.index);
    const Output shape =
        wiredNode(b, &other, unused.dtype() == DType::Resource ? "VariableShape" : "Shape",
                  {passed})
            .output();
    return zeros(b, loop.carryBack(b, shape, other.outer()), type.dtype);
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
        const ColocateWith together(b, upstream.values.node, true);
        const Node& fork = b.node("Switch", {upstream.*part, predicate}, {}, "cond_grad");
        for (const int side : {0, 1})
            sides[side].*part = fork.output(side);
    }
    return sides;
}

bool isBranchGateway(const Node& node) {
    const auto* branch = dynamic_cast<const CondBranch*>(node.context);
    return branch != nullptr && branch->isGateway(node);
}

Output zerosOfOtherBranch(Builder& b, Output unused) {
    if (BackwardLoop* loop = openBackwardLoop(b))
        return zerosOfOtherBranchInLoop(b, *loop, unused);
    const Node& gateway = *unused.node;
    const Output passed =
        b.node("Switch", {gateway.inputs[0], gateway.inputs[1]}).output(unused.index);
    // The control edge keeps an optimiser from turning the zeros into a constant that is always
    // alive.
    const Output pivot = b.op("Identity", {passed});
    const Output shape = shapeAtRunTime(b, passed);
    const ControlDependencies after(b, {pivot.node});
    return zeros(b, shape, valueTypeOf(passed).dtype);
}

Gradient gradientBeforeSwitch(Builder& b, const Node& gateway, Gradients upstream) {
    if (!upstream[0].isSparse() && !upstream[1].isSparse())
        return b.op("Merge", {Outputs{upstream[0].values, upstream[1].values}}, {}, "cond_grad");
    const NameScope scope(b, "cond_grad");
    upstream = toSparseAlike(b, upstream, false);
    const auto join = [&](Output Gradient::*part) {
        Outputs sides;
        for (const int side : {0, 1}) {
            Output value = upstream[side].*part;
            if (!value)
                return value;
            if (side == 1 && value.dtype() != sides[0].dtype())
                value = b.op("Cast", {value}, {{"DstT", sides[0].dtype()}});
            // A backward loop builds a branch's constants anew, and they are then always alive.
            if (part == &Gradient::indices && openBackwardLoop(b) != nullptr)
                value = b.node("Switch", {value, gateway.inputs[1]}).output(side);
            sides.push_back(value);
        }
        return b.op("Merge", {sides});
    };
    return {join(&Gradient::values), join(&Gradient::indices), join(&Gradient::denseShape)};
}

} // namespace flowstep::library
