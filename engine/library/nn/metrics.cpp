#include "engine/library/flow/assertions.h"
#include "engine/library/nn/metric_support.h"

namespace flowstep::library::metrics {
namespace {

Metric countTrue(Builder& b, Output matches, const MaybeOperand& weights) {
    assertType(b, matches, DType::Bool);
    const Variable& count = runningTotal(b, "count");
    Output hits = cast(b, matches, DType::Float32);
    if (weights) {
        const Node& check =
            assertRank(b, Relation::Equal, *weights, {0, rankOf(b, hits)}, {}, "assert_rank_in");
        const ControlDependencies checked(b, {&check});
        hits = b.op("Mul", {hits, cast(b, *weights, DType::Float32)});
    }
    return {identity(b, count), assignAdd(b, count, reduceSum(b, hits)).value};
}

/// The true positives over themselves and one kind of mistake.
Metric shareOfHits(Builder& b, const MetricInputs& batch, bool labelOfMistake) {
    const MetricInputs aligned = alignBinary(b, batch, DType::Bool).batch();
    const Metric hits = countOutcome(b, aligned, true, true);
    const Metric misses = countOutcome(b, aligned, labelOfMistake, !labelOfMistake);
    const auto share = [&](const Operand& right, const Operand& wrong, const char* name) {
        const Output hasAny = b.op("Greater", {add(b, b.tensor(right), wrong), 0});
        const Output ratio = legacyDivide(b, right, add(b, b.tensor(right), wrong));
        return b.op("Select", {hasAny, ratio, 0}, {}, name);
    };
    return {share(hits.value, misses.value, "value"),
            share(hits.update, misses.update, "update_op")};
}

} // namespace

Metric mean(Builder& b, const Operand& values, const MaybeOperand& weights, const Name& name) {
    const InVariableScope scope(b, name, "mean");
    Output terms = cast(b, values, DType::Float32);
    const Variable& sum = runningTotal(b, "total");
    const Variable& count = runningTotal(b, "count");
    Output amount;
    if (weights) {
        const Output factors =
            broadcastWeights(b, cast(b, alignWeights(b, *weights, terms), DType::Float32), terms);
        terms = b.op("Mul", {terms, factors});
        amount = reduceSum(b, factors);
    } else {
        amount = cast(b, sizeOf(b, terms), DType::Float32);
    }
    const Operand newSum = assignAdd(b, sum, reduceSum(b, terms)).value;
    const Operand newCount = [&] {
        const ControlDependencies afterValues(b, {terms.node});
        return assignAdd(b, count, amount).value;
    }();
    return {shareOf(b, sum, count, "value"), shareOf(b, newSum, newCount, "update_op")};
}

Metric accuracy(Builder& b, const MetricInputs& batch, const Name& name) {
    const AlignedInputs x = align(b, batch);
    const Output isRight = b.op("Equal", {cast(b, x.predictions, x.labels.dtype()), x.labels});
    return mean(b, cast(b, isRight, DType::Float32), x.weights, name.value_or("accuracy"));
}

Metric meanAbsoluteError(Builder& b, const MetricInputs& batch, const Name& name) {
    const AlignedInputs x = align(b, batch);
    return mean(b, abs(b, sub(b, x.predictions, x.labels)), x.weights,
                name.value_or("mean_absolute_error"));
}

Metric meanSquaredError(Builder& b, const MetricInputs& batch, const Name& name) {
    const AlignedInputs x = align(b, batch);
    return mean(b, b.op("SquaredDifference", {x.labels, x.predictions}), x.weights,
                name.value_or("mean_squared_error"));
}

Metric rootMeanSquaredError(Builder& b, const MetricInputs& batch, const Name& name) {
    const Metric squares =
        meanSquaredError(b, align(b, batch).batch(), name.value_or("root_mean_squared_error"));
    return {b.op("Sqrt", {squares.value}), b.op("Sqrt", {squares.update})};
}

Metric countOutcome(Builder& b, const MetricInputs& batch, bool label, bool prediction,
                    const Name& name) {
    const InVariableScope scope(b, name,
                                fmt::format("{}_{}", label == prediction ? "true" : "false",
                                            prediction ? "positives" : "negatives"));
    const AlignedInputs x = alignBinary(b, batch, DType::Bool);
    const Output matches = b.op("LogicalAnd", {b.op("Equal", {x.labels, label}),
                                               b.op("Equal", {x.predictions, prediction})});
    return countTrue(b, matches, x.weights);
}

Metric precision(Builder& b, const MetricInputs& batch, const Name& name) {
    const InVariableScope scope(b, name, "precision");
    return shareOfHits(b, batch, false);
}

Metric recall(Builder& b, const MetricInputs& batch, const Name& name) {
    const InVariableScope scope(b, name, "recall");
    return shareOfHits(b, batch, true);
}

} // namespace flowstep::library::metrics
