#include "engine/graph/graph.h"
#include "engine/library/array/generators.h"
#include "engine/library/array/joining.h"
#include "engine/library/array/slicing.h"
#include "engine/library/gradients/backpropagation.h"
#include "engine/library/gradients/backward_loop.h"
#include "engine/library/gradients/node_gradients.h"
#include "engine/library/gradients/sparse_gradient.h"

namespace flowstep::library {
namespace {

/// Adds a variable that folds each iteration's `term` in, and gives its last value.
template <class Combine>
Output accumulate(Builder& b, Loop& loop, Output start, const PartialShape& invariant,
                  const Combine& combine) {
    LoopVariable& sum = loop.addVariable(b, start, invariant, "b_acc");
    const InContext inside(b, &loop);
    loop.carryOver(b, sum, combine(sum.current()));
    return loop.exit(b, sum, "b_acc");
}

Gradient collectRows(Builder& b, Loop& loop, Output shared, const Gradient& term) {
    const OutputType type = valueTypeOf(shared);
    const Output denseShape =
        shared.dtype() == DType::Resource ? b.op("VariableShape", {shared}) : shapeOf(b, shared);
    const auto collect = [&](Output start, const PartialShape& rowShape, Output rows) {
        return accumulate(b, loop, start, PartialShape::ofRank(1).concatenated(rowShape),
                          [&](Output sum) {
                              return concat(b, Outputs{sum, rows}, 0);
                          });
    };
    // TensorFlow starts from a row of zeros at index 0, which an optimizer with momentum notices.
    const Output oneRow = concat(b, Operand::list({Ints{1}, rangeOf(b, denseShape, 1, {})}), 0);
    return {collect(zeros(b, oneRow, type.dtype), type.shape.from(1), term.values),
            collect(zeros(b, Ints{1}, term.indices.dtype()), PartialShape::scalar(), term.indices),
            denseShape};
}

/// The gradient of a value that all iterations share is the sum over them.
Gradient sumOverRounds(Builder& b, Loop& loop, Output shared, const Gradient& term) {
    if (term.isSparse())
        return collectRows(b, loop, shared, term);
    return accumulate(b, loop, zeroGradient(b, shared), valueTypeOf(shared).shape, [&](Output sum) {
        return b.op("Add", {sum, term.values});
    });
}

Output denseOrZeros(Builder& b, Backpropagation& pass, Output tensor) {
    const Gradient gradient = pass.total(tensor);
    return gradient ? toDense(b, gradient) : zerosLike(b, tensor);
}

/// A forward variable, and the backward one that carries its gradient.
struct Pair {
    LoopVariable forward;
    LoopVariable* backward = nullptr;
};

void differentiateBody(Builder& b, Backpropagation& pass, const Loop& forward, Loop& backward,
                       const std::vector<Pair>& pairs) {
    const OutsideControl outside(b);
    const InContext inside(b, &backward);
    Outputs ends;
    for (const Pair& pair : pairs)
        pass.add(ends.emplace_back(pair.forward.next()), pair.backward->current());
    pass.walkBack(ends, &forward);
    for (const Pair& pair : pairs)
        backward.carryOver(b, *pair.backward, denseOrZeros(b, pass, pair.forward.merge));
}

} // namespace

void differentiateLoop(Builder& b, Backpropagation& pass, Loop& loop) {
    std::vector<Pair> pairs;
    bool hasUpstream = false;
    for (const LoopVariable& variable : loop.variables()) {
        const Output value = variable.merge;
        if (variable.exit && pass.isOnPath(*value.node) && carriesGradient(value) &&
            !isHandle(value.dtype())) {
            pairs.push_back({variable});
            hasUpstream = pass.total(variable.exit) || hasUpstream;
        }
    }
    if (!hasUpstream || !loop.allowsGradients())
        return;
    if (dynamic_cast<const BackwardLoop*>(&loop) != nullptr)
        fail(ErrorCode::Type, "The gradient of a while loop cannot be differentiated again.");

    const Outputs constants = loop.constants();
    auto& backward = makeContext<BackwardLoop>(b.graph(), b, loop);
    for (Pair& pair : pairs) {
        const NameScope scope(b, pair.forward.exit.node->name + "_grad");
        pair.backward = &backward.addVariable(b, denseOrZeros(b, pass, pair.forward.exit),
                                              pair.forward.merge.shape(), "b_exit");
    }
    differentiateBody(b, pass, loop, backward, pairs);
    for (const Pair& pair : pairs) {
        const NameScope scope(b, pair.forward.enter.node->name + "_grad");
        const Output gradient = backward.exit(b, *pair.backward);
        b.graph().refineShape(gradient, pair.forward.initial().shape());
        pass.add(pair.forward.initial(), gradient);
    }
    for (const Output constant : constants) {
        if (!pass.isOnPath(*constant.node))
            continue;
        const NameScope scope(b, constant.node->name + "_grad");
        const Gradient term = [&] {
            const InContext inside(b, &backward);
            return pass.total(constant);
        }();
        const Output shared = constant.node->inputs[0];
        if (term)
            pass.add(shared, sumOverRounds(b, backward, shared, term));
    }
}

} // namespace flowstep::library
