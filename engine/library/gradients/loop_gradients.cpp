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
    LoopVariable& sum = loop.enter(b, start, invariant, "b_acc");
    loop.merge(b, sum, "b_acc");
    loop.gate(b, sum);
    const InContext inside(b, &loop);
    loop.carryOver(b, sum, combine(sum.current()));
    return loop.exit(b, sum, "b_acc");
}

/// TensorFlow starts from a row of zeros at index 0, which an optimizer with momentum notices.
Output rowOfZeros(Builder& b, Output shared, Output rows) {
    if (rows.shape().isFullyKnown())
        return zerosOfKnownShape(
            b, {.dtype = rows.dtype(), .shape = PartialShape{1}.concatenated(rows.shape().from(1))},
            "b_acc");
    const Output rowShape = rangeOf(b, shapeAtRunTime(b, shared), 1, {});
    return zeros(b, concat(b, Operand::list({Ints{1}, rowShape}), 0), rows.dtype());
}

Gradient collectRows(Builder& b, Loop& loop, Output shared, const Gradient& term) {
    const auto collect = [&](Output start, Output rows) {
        const PartialShape invariant = PartialShape::ofRank(1).concatenated(start.shape().from(1));
        return accumulate(b, loop, start, invariant, [&](Output sum) {
            return concat(b, Outputs{sum, rows}, 0);
        });
    };
    const Output firstRow = rowOfZeros(b, shared, term.values);
    const Output firstIndex = b.tensor(Ints{0}, term.indices.dtype());
    Gradient all(collect(firstRow, term.values), collect(firstIndex, term.indices), {});
    if (!term.denseShape)
        return all;
    const Output shape =
        term.denseShape.shape().isFullyKnown()
            ? zerosOfKnownShape(b, term.denseShape.type())
            : zerosLike(b, shapeAtRunTime(b, shared), term.denseShape.dtype(), {}, false);
    all.denseShape = accumulate(b, loop, shape, shape.shape(), [&](Output sum) {
        return b.op("Maximum", {term.denseShape, sum});
    });
    return all;
}

/// The gradient of a value that all iterations share is the sum over them.
Gradient sumOverRounds(Builder& b, Loop& loop, Output shared, const Gradient& term) {
    const InContext around(b, loop.outer());
    if (term.isSparse())
        return collectRows(b, loop, shared, term);
    const OutputType& type = term.values.type();
    const Output start = type.shape.isFullyKnown() ? zerosOfKnownShape(b, type, "b_acc")
                                                   : zerosOfUnknownShape(b, shared);
    return accumulate(b, loop, start, start.shape(), [&](Output sum) {
        return b.op("Add", {sum, term.values});
    });
}

/// For a result of the loop that nothing uses.
Output zerosForExit(Builder& b, Output exit) {
    if (exit.shape().isFullyKnown())
        return zeros(b, exit.shape().dims(), exit.dtype());
    if (openBackwardLoop(b) == nullptr)
        return zerosLike(b, exit, DType::Invalid, {}, false);
    const Output shape = [&] {
        const InContext forward(b, exit.node->context);
        return shapeAtRunTime(b, exit);
    }();
    return zeros(b, shape, exit.dtype());
}

/// A forward variable, and the backward one that carries its gradient.
struct Pair {
    LoopVariable forward;
    LoopVariable* backward = nullptr;
    /// The gradient in an iteration, and after the last.
    Output current;
    Output last;
};

void closeRing(Builder& b, Loop& backward, Pair& pair, bool isGated) {
    const InContext inside(b, &backward);
    {
        const NameScope scope(b, pair.forward.gate->name + "_grad");
        backward.merge(b, *pair.backward, "b_switch");
    }
    const NameScope scope(b, pair.forward.merge.node->name + "_grad");
    backward.gate(b, *pair.backward);
    Gradients sides{pair.backward->gate->output(0), pair.backward->current()};
    if (isGated)
        sides = gated(b, sides);
    pair.last = sides[0].values;
    pair.current = sides[1].values;
}

void differentiateBody(Builder& b, Backpropagation& pass, const Loop& forward, Loop& backward,
                       std::vector<Pair>& pairs) {
    const OutsideControl outside(b);
    const InContext inside(b, &backward);
    Outputs ends;
    for (Pair& pair : pairs) {
        closeRing(b, backward, pair, pass.isGated());
        pass.add(ends.emplace_back(pair.forward.next()), pair.current);
    }
    pass.walkBack(ends, &forward);
    for (const Pair& pair : pairs) {
        const Gradient gradient = pass.total(pair.forward.merge);
        const NameScope scope(b, pair.forward.gate->name + "_grad");
        backward.carryOver(b, *pair.backward,
                           gradient ? toDense(b, gradient) : zerosInPlaceOf(b, pair.forward.merge));
    }
}

/// Lets the gradient of each of the loop's results into the backward loop.
std::vector<Pair> enterGradients(Builder& b, Backpropagation& pass,
                                 const std::vector<LoopVariable>& variables, Loop& backward) {
    std::vector<Pair> pairs;
    for (const LoopVariable& variable : variables) {
        const Gradient given = pass.total(variable.exit);
        const Output start = given ? toDense(b, given) : zerosForExit(b, variable.exit);
        if (!backward.settings().allowsGradients)
            continue;
        const NameScope scope(b, variable.exit.node->name + "_grad");
        // A seed of zeros may be alive beside a loop that is dead, which the dead counter settles.
        LoopVariable& entered = backward.enterDirectly(b, start, variable.merge.shape(), "b_exit");
        if (pass.isOnPath(*variable.merge.node))
            pairs.push_back({variable, &entered});
    }
    return pairs;
}

} // namespace

void differentiateLoop(Builder& b, Backpropagation& pass, Loop& loop) {
    std::vector<LoopVariable> variables;
    bool hasUpstream = false;
    for (const LoopVariable& variable : loop.variables())
        if (variable.exit && carriesGradient(variable.exit) && !isHandle(variable.exit.dtype())) {
            variables.push_back(variable);
            hasUpstream = pass.total(variable.exit) || hasUpstream;
        }
    if (hasUpstream && loop.isBackward() && loop.settings().allowsGradients)
        fail(ErrorCode::Type, "The gradient of a while loop cannot be differentiated again.");

    // The counters come even where no gradient does, since later seeds count TensorFlow's.
    const Outputs constants = loop.constants();
    auto& backward = makeContext<BackwardLoop>(b.graph(), b, loop, openBackwardLoop(b));
    if (!hasUpstream)
        return;
    std::vector<Pair> pairs = enterGradients(b, pass, variables, backward);
    if (pairs.empty())
        return;
    differentiateBody(b, pass, loop, backward, pairs);
    for (const Pair& pair : pairs) {
        const NameScope scope(b, pair.forward.enter.node->name + "_grad");
        const Output gradient = backward.exit(b, *pair.backward, {}, pair.last);
        b.graph().refineShape(gradient, pair.forward.initial().shape());
        pass.add(pair.forward.initial(), gradient);
    }
    for (const Output constant : constants) {
        if (!pass.isOnPath(*constant.node))
            continue;
        const Gradient term = [&] {
            const InContext inside(b, &backward);
            return pass.total(constant);
        }();
        const NameScope scope(b, constant.node->name + "_grad");
        const Output shared = constant.node->inputs[0];
        if (term)
            pass.add(shared, sumOverRounds(b, backward, shared, term));
    }
}

} // namespace flowstep::library
