#include "engine/library/nn/cross_entropy.h"

#include "engine/library/flow/assertions.h"
#include "engine/library/nn/support.h"

#include <numbers>

namespace flowstep::library {
namespace {

Output moveAxisToEnd(Builder& b, Output x, int axis, Output rank) {
    const Output before = range(b, 0, axis);
    const Output after = range(b, axis + 1, rank);
    return transpose(b, x, concat(b, Operand::list({before, after, Ints{axis}}), 0));
}

/// All axes but the last.
PartialShape outerShape(const PartialShape& shape) {
    return shape.rank() > 0 ? shape.slice(0, shape.rank() - 1) : PartialShape();
}

/// A matrix whose rows lie along the last axis of `x`.
Output asRows(Builder& b, Output x) {
    const Output rank = rankOf(b, x);
    const Output shape = shapeOf(b, x);
    const Output width = slice(b, shape, Outputs{b.op("Sub", {rank, 1})}, Ints{1});
    const Output rows = reshape(b, x, concat(b, Operand::list({Ints{-1}, width}), 0));
    if (x.shape().rank() > 0 && outerShape(x.shape()).isFullyKnown())
        b.graph().refineShape(rows, {outerShape(x.shape()).elementCount(), x.shape().dim(-1)});
    return rows;
}

void checkSparseShapes(const PartialShape& labels, const PartialShape& logits) {
    if (logits.rank() == 0)
        fail(ErrorCode::Value, "The logits need an axis for the classes, but are a scalar.");
    if (!labels.hasRank() || !logits.hasRank())
        return;
    const PartialShape outer = outerShape(logits);
    if (labels.rank() != outer.rank() ||
        (labels.isFullyKnown() && outer.isFullyKnown() && labels != outer))
        fail(ErrorCode::Value,
             "Labels of shape {} do not fit logits of shape {}: they must be class numbers, "
             "without the last axis. For one-hot labels use softmax_cross_entropy_with_logits.",
             labels, logits);
}

std::pair<Output, Output> logitsAndLabels(Builder& b, const Operand& logits,
                                          const Operand& labels) {
    const std::pair both{named(b, logits, "logits"), named(b, labels, "labels")};
    requireSameShape(both.first, both.second);
    return both;
}

} // namespace

Output softmaxCrossEntropy(Builder& b, const Operand& labels, const Operand& logits, int axis,
                           const Name& name) {
    const NameScope scope(b, name, "softmax_cross_entropy_with_logits");
    const Output given = named(b, logits, "logits");
    Output wanted = named(b, labels, "labels");
    Output scores = withoutHalfPrecision(b, given);
    wanted = cast(b, wanted, scores.dtype());
    const Output rank = rankOf(b, scores);
    if (axis != -1) {
        if (axis < 0)
            fail(ErrorCode::Value, "The only negative axis that a cross entropy takes is -1.");
        scores = moveAxisToEnd(b, scores, axis, rank);
        wanted = moveAxisToEnd(b, wanted, axis, rank);
    }
    const Output shape = shapeOf(b, scores);
    const Output losses = b.op("SoftmaxCrossEntropyWithLogits",
                               {asRows(b, scores), asRows(b, wanted)}, {}, scope.name());
    const Output result =
        reshape(b, losses, slice(b, shape, Ints{0}, Outputs{b.op("Sub", {rank, 1})}));
    if (given.shape().rank() > 0) {
        Dims sizes = given.shape().dims();
        sizes.erase(sizes.begin() + normalizeAxis(axis, given.shape().rank()));
        b.graph().refineShape(result, sizes);
    }
    return cast(b, result, given.dtype());
}

Output softmaxCrossEntropyFixedLabels(Builder& b, const Operand& labels, const Operand& logits,
                                      int axis, const Name& name) {
    const NameScope scope(b, name, "softmax_cross_entropy_with_logits_sg");
    const Output fixed = b.op("StopGradient", {labels}, {}, "labels_stop_gradient");
    return softmaxCrossEntropy(b, fixed, logits, axis, scope.name());
}

Output sparseSoftmaxCrossEntropy(Builder& b, const Operand& labels, const Operand& logits,
                                 const Name& name) {
    constexpr const char* type = "SparseSoftmaxCrossEntropyWithLogits";
    const NameScope scope(b, name, type);
    const Output classes = b.tensor(labels);
    const Output scores = b.tensor(logits);
    const Output precise = withoutHalfPrecision(b, scores);
    const Output shape = shapeOf(b, classes);
    checkSparseShapes(classes.shape(), scores.shape());
    if (scores.shape().rank() == 2)
        return cast(b, b.op(type, {precise, classes}, {}, name), scores.dtype());

    Nodes checks;
    if (!classes.shape().isFullyKnown() || !outerShape(scores.shape()).isFullyKnown()) {
        const Output given = shapeOf(b, classes);
        checks.push_back(
            &assertRelation(b, Relation::Equal, given, rangeOf(b, shapeOf(b, scores), {}, -1)));
    }
    const ControlDependencies checked(b, checks);
    const Output sizes = shapeOf(b, scores);
    const Output width = itemOf(b, sizes, sub(b, rankOf(b, scores), 1));
    const Output losses =
        b.op(type, {reshape(b, precise, Operand::list({-1, width})), reshape(b, classes, Ints{-1})},
             {}, name);
    const Output result = reshape(b, losses, shape);
    b.graph().refineShape(result, classes.shape());
    return cast(b, result, scores.dtype());
}

Output sigmoidCrossEntropy(Builder& b, const Operand& labels, const Operand& logits,
                           const Name& name) {
    const NameScope scope(b, name, "logistic_loss");
    const auto [x, z] = logitsAndLabels(b, logits, labels);
    // max(x, 0) - x z + log(1 + exp(-|x|)), with selections whose gradient is right at 0.
    const Output zero = zerosLike(b, x);
    const Output isPositive = b.op("GreaterEqual", {x, zero});
    const Output positive = b.op("Select", {isPositive, x, zero});
    const Output negative = b.op("Select", {isPositive, neg(b, x), x});
    return b.op("Add", {sub(b, positive, mul(b, x, z)), b.op("Log1p", {b.op("Exp", {negative})})},
                {}, scope.name());
}

Output weightedCrossEntropy(Builder& b, const Operand& labels, const Operand& logits,
                            const Operand& positiveWeight, const Name& name) {
    const NameScope scope(b, name, "logistic_loss");
    const auto [x, z] = logitsAndLabels(b, logits, labels);
    const Operand excess = positiveWeight.literal() != nullptr
                               ? leftOperand(b, computed(*positiveWeight.literal(), 1, -1))
                               : sub(b, b.tensor(positiveWeight), 1);
    const Output weight = add(b, 1, mul(b, excess, z));
    const Output linear = mul(b, sub(b, 1, z), x);
    const Output tail = b.op("Log1p", {b.op("Exp", {neg(b, b.op("Abs", {x}))})});
    const Output softplus = add(b, tail, b.op("Relu", {neg(b, x)}));
    return b.op("Add", {linear, mul(b, weight, softplus)}, {}, scope.name());
}

Output logPoissonLoss(Builder& b, const Operand& targets, const Operand& logInput,
                      bool addsStirlingTerm, const Name& name) {
    const NameScope scope(b, name, "log_poisson_loss");
    const Output x = named(b, logInput, "log_input");
    const Output z = named(b, targets, "targets");
    requireSameShape(x, z);
    const Output rate = b.op("Exp", {x});
    const Output loss = sub(b, rate, mul(b, x, z));
    if (!addsStirlingTerm)
        return loss;
    const Output half = b.tensor(0.5, z.dtype());
    const Output turn = b.tensor(2 * std::numbers::pi, z.dtype());
    const Output leading = sub(b, mul(b, z, b.op("Log", {z})), z);
    const Output stirling = add(b, leading, mul(b, half, b.op("Log", {mul(b, turn, z)})));
    const Output zero = zerosLike(b, z);
    const Output one = onesLike(b, z);
    const Output isSmall =
        b.op("LogicalAnd", {b.op("GreaterEqual", {z, zero}), b.op("LessEqual", {z, one})});
    return add(b, loss, b.op("Select", {isSmall, zero, stirling}));
}

} // namespace flowstep::library
