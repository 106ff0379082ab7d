#include "engine/library/nn/metrics.h"

#include "engine/library/core/variable_scope.h"
#include "engine/library/core/variables.h"
#include "engine/library/nn/support.h"
#include "engine/library/nn/weighting.h"

namespace flowstep::library::metrics {
namespace {

/// A batch as tensors of one rank. The weights may be null.
struct Aligned {
    Output labels;
    Output predictions;
    Output weights;
};

Output alignWeights(Builder& b, const MaybeOperand& given, Output values) {
    if (!given)
        return {};
    const Output weights = b.tensor(*given);
    if (weights.shape().rank() <= 0 || !values.shape().hasRank())
        return weights;
    const int spare = weights.shape().rank() - values.shape().rank();
    return spare == 1    ? squeeze(b, weights, {-1})
           : spare == -1 ? expandDims(b, weights, -1)
                         : weights;
}

/// Invalid keeps the dtypes.
Aligned align(Builder& b, const Batch& batch, DType dtype = DType::Invalid) {
    const auto convert = [&](const Operand& x) {
        return dtype == DType::Invalid ? b.tensor(x) : cast(b, x, dtype);
    };
    Output predictions = convert(batch.predictions);
    Output labels = convert(batch.labels);
    dropSpareAxis(b, labels, predictions);
    requireSameShape(predictions, labels);
    return {labels, predictions, alignWeights(b, batch.weights, predictions)};
}

MaybeOperand weightsOf(const Aligned& batch) {
    return batch.weights ? MaybeOperand(batch.weights) : std::nullopt;
}

/// One weight for each element, as a vector.
Output flatWeights(Builder& b, const Aligned& batch, DType dtype) {
    const Output one = onesLike(b, batch.labels, dtype);
    return reshape(b, batch.weights ? broadcastWeights(b, cast(b, batch.weights, dtype), one) : one,
                   Ints{-1});
}

const Variable& total(Builder& b, const char* name, const Ints& shape = {},
                      DType dtype = DType::Float32) {
    return createVariable(b,
                          {.makeInitialValue = [&] { return Operand(zeros(b, shape, dtype)); },
                           .name = name,
                           .isTrainable = false,
                           .collections = Strings{collection::localVariables, "metric_variables"}});
}

Output increase(Builder& b, const Variable& variable, Output amount) {
    return b.tensor(assignAdd(b, variable, amount).value);
}

Outputs meanOf(Builder& b, Output values, const Aligned& batch, const Name& name,
               const char* defaultName) {
    return mean(b, values, weightsOf(batch), name.value_or(defaultName));
}

Outputs countAligned(Builder& b, const Aligned& batch, bool label, bool prediction,
                     const Name& name) {
    const InVariableScope scope(b, name,
                                fmt::format("{}_{}", label == prediction ? "true" : "false",
                                            prediction ? "positives" : "negatives"));
    const Output matches = b.op("LogicalAnd", {b.op("Equal", {batch.labels, label}),
                                               b.op("Equal", {batch.predictions, prediction})});
    b.node("NoOp", {}, {}, "assert_type/statically_determined_correct_type");
    const Variable& count = total(b, "count");
    Output hits = cast(b, matches, DType::Float32);
    if (batch.weights)
        hits = b.op("Mul", {hits, broadcastWeights(b, cast(b, batch.weights, hits.dtype()), hits)});
    return {identity(b, count), increase(b, count, reduceSum(b, hits))};
}

/// The true positives over themselves and one kind of mistake.
Outputs shareOfHits(Builder& b, const Batch& batch, bool labelOfMistake) {
    const Aligned aligned = align(b, batch, DType::Bool);
    const Outputs hits = countAligned(b, aligned, true, true, {});
    const Outputs misses = countAligned(b, aligned, labelOfMistake, !labelOfMistake, {});
    const auto share = [&](int which, const char* name) {
        const Output hasAny = b.op("Greater", {add(b, hits[which], misses[which]), 0});
        const Output ratio = legacyDivide(b, hits[which], add(b, hits[which], misses[which]));
        return b.op("Select", {hasAny, ratio, 0}, {}, name);
    };
    return {share(0, "value"), share(1, "update_op")};
}

Tensor evenThresholds(int count) {
    constexpr float margin = 1e-7F;
    if (count < 2)
        fail(ErrorCode::Value, "A curve needs at least 2 thresholds, not {}.", count);
    std::vector<float> thresholds(count);
    for (int index = 0; index < count; ++index)
        thresholds[index] = static_cast<float>(index / (count - 1.0));
    thresholds.front() = -margin;
    thresholds.back() = 1 + margin;
    return Tensor::vector(thresholds).reshaped({count, 1});
}

/// `counts` are the true positives, false negatives, true negatives and false positives.
Output area(Builder& b, const Outputs& counts, bool isRoc, const char* name) {
    constexpr double tiny = 1e-6;
    const auto share = [&](Output top, Output part, Output rest) {
        return legacyDivide(b, top, add(b, add(b, part, rest), tiny));
    };
    const Output hits = add(b, counts[0], tiny);
    const Output found = share(hits, counts[0], counts[1]);
    const Output x = isRoc ? share(counts[3], counts[3], counts[2]) : found;
    const Output y = isRoc ? found : share(hits, counts[0], counts[3]);
    const auto ends = [&](Output v) {
        return Operands{rangeOf(b, v, {}, -1), rangeOf(b, v, 1, {})};
    };
    const Output strips = b.op("Mul", {b.op("Sub", ends(x)), truediv(b, b.op("Add", ends(y)), 2)});
    return reduceSum(b, strips, {}, false, name);
}

Output checkedClasses(Builder& b, Output classes, Output count) {
    const Output fits =
        b.op("LogicalAnd", {b.op("GreaterEqual", {classes, 0}), b.op("Less", {classes, count})});
    const Node& check = b.node(
        "Assert", {reduce(b, "All", fits),
                   Operand::list({"Class numbers must lie from 0 up to num_classes:", classes})});
    return withDependencies(b, {&check}, classes);
}

} // namespace

Outputs mean(Builder& b, const Operand& values, const MaybeOperand& weights, const Name& name) {
    const InVariableScope scope(b, name, "mean");
    Output terms = cast(b, values, DType::Float32);
    const Variable& sum = total(b, "total");
    const Variable& count = total(b, "count");
    Output amount;
    if (weights) {
        const Output factors =
            broadcastWeights(b, cast(b, alignWeights(b, weights, terms), DType::Float32), terms);
        terms = b.op("Mul", {terms, factors});
        amount = reduceSum(b, factors);
    } else {
        amount = cast(b, sizeOf(b, terms), DType::Float32);
    }
    const Output newSum = increase(b, sum, reduceSum(b, terms));
    Output newCount;
    {
        const ControlDependencies afterValues(b, {terms.node});
        newCount = increase(b, count, amount);
    }
    return {b.op("DivNoNan", {sum, b.op("Maximum", {count, 0})}, {}, "value"),
            b.op("DivNoNan", {newSum, b.op("Maximum", {newCount, 0})}, {}, "update_op")};
}

Outputs accuracy(Builder& b, const Batch& batch, const Name& name) {
    const Aligned x = align(b, batch);
    const Output isRight = b.op("Equal", {cast(b, x.predictions, x.labels.dtype()), x.labels});
    return meanOf(b, cast(b, isRight, DType::Float32), x, name, "accuracy");
}

Outputs meanAbsoluteError(Builder& b, const Batch& batch, const Name& name) {
    const Aligned x = align(b, batch);
    return meanOf(b, abs(b, sub(b, x.predictions, x.labels)), x, name, "mean_absolute_error");
}

Outputs meanSquaredError(Builder& b, const Batch& batch, const Name& name) {
    const Aligned x = align(b, batch);
    return meanOf(b, b.op("SquaredDifference", {x.labels, x.predictions}), x, name,
                  "mean_squared_error");
}

Outputs rootMeanSquaredError(Builder& b, const Batch& batch, const Name& name) {
    const Outputs squares = meanSquaredError(b, batch, name.value_or("root_mean_squared_error"));
    return {b.op("Sqrt", {squares[0]}), b.op("Sqrt", {squares[1]})};
}

Outputs countOutcome(Builder& b, const Batch& batch, bool label, bool prediction,
                     const Name& name) {
    return countAligned(b, align(b, batch, DType::Bool), label, prediction, name);
}

Outputs precision(Builder& b, const Batch& batch, const Name& name) {
    const InVariableScope scope(b, name, "precision");
    return shareOfHits(b, batch, false);
}

Outputs recall(Builder& b, const Batch& batch, const Name& name) {
    const InVariableScope scope(b, name, "recall");
    return shareOfHits(b, batch, true);
}

Outputs areaUnderCurve(Builder& b, const Batch& batch, int thresholdCount, const std::string& curve,
                       const Name& name) {
    if (curve != "ROC" && curve != "PR")
        fail(ErrorCode::Value, "curve must be 'ROC' or 'PR', not '{}'.", curve);
    const InVariableScope scope(b, name, "auc");
    const Aligned x = align(b, batch, DType::Float32);
    const Output inRange = b.op("LogicalAnd", {b.op("GreaterEqual", {x.predictions, 0}),
                                               b.op("LessEqual", {x.predictions, 1})});
    const Node& check = b.node("Assert", {reduce(b, "All", inRange),
                                          Operand::list({"Predictions must lie from 0 to 1."})});
    const Output scores = reshape(b, withDependencies(b, {&check}, x.predictions), Ints{-1});
    const Output weights = flatWeights(b, x, DType::Float32);
    const Output isPositive = reshape(b, cast(b, x.labels, DType::Bool), Ints{-1});
    const Output isNegative = b.op("LogicalNot", {isPositive});
    const Output isAbove = b.op("Greater", {scores, evenThresholds(thresholdCount)});
    const Output isBelow = b.op("LogicalNot", {isAbove});
    Outputs before;
    Outputs after;
    for (const auto& [outcome, truth, guess] : {std::tuple{"true_positives", isPositive, isAbove},
                                                {"false_negatives", isPositive, isBelow},
                                                {"true_negatives", isNegative, isBelow},
                                                {"false_positives", isNegative, isAbove}}) {
        const Variable& counts = total(b, outcome, {thresholdCount});
        const Output hits = cast(b, b.op("LogicalAnd", {truth, guess}), DType::Float32);
        before.push_back(b.tensor(counts));
        after.push_back(increase(b, counts, reduceSum(b, mul(b, hits, weights), 1)));
    }
    return {area(b, before, curve == "ROC", "value"), area(b, after, curve == "ROC", "update_op")};
}

Outputs meanIntersectionOverUnion(Builder& b, const Batch& batch, std::int64_t classCount,
                                  const Name& name) {
    const InVariableScope scope(b, name, "mean_iou");
    const Variable& matrix =
        total(b, "total_confusion_matrix", {classCount, classCount}, DType::Float64);
    const Aligned x = align(b, batch, DType::Int64);
    const Batch flat{reshape(b, x.labels, Ints{-1}), reshape(b, x.predictions, Ints{-1}),
                     flatWeights(b, x, DType::Float64)};
    const Output update = increase(b, matrix, confusionMatrix(b, flat, classCount, DType::Float64));
    const Output counts = cast(b, matrix, DType::Float32);
    const Output both = b.op("DiagPart", {counts});
    const Output either =
        sub(b, b.op("Add", {reduceSum(b, counts, 0), reduceSum(b, counts, 1)}), both);
    // Classes that never occur do not count.
    return {b.op("DivNoNan", {reduceSum(b, b.op("DivNoNan", {both, either})),
                              countNonzero(b, either, {}, false, DType::Float32)}),
            update};
}

Outputs meanPerClassAccuracy(Builder& b, const Batch& batch, std::int64_t classCount,
                             const Name& name) {
    const InVariableScope scope(b, name, "mean_accuracy");
    const Aligned x = align(b, batch, DType::Int64);
    const Variable& seen = total(b, "total", {classCount});
    const Variable& right = total(b, "count", {classCount});
    const Output labels = reshape(b, x.labels, Ints{-1});
    const Output weights = flatWeights(b, x, DType::Float32);
    const Output isRight = b.op("Equal", {reshape(b, x.predictions, Ints{-1}), labels});
    const auto addByClass = [&](const Variable& sums, Output terms) {
        return increase(b, sums, b.op("UnsortedSegmentSum", {terms, labels, classCount}));
    };
    const Operands after{addByClass(right, mul(b, cast(b, isRight, DType::Float32), weights)),
                         addByClass(seen, weights)};
    return {reduceMean(b, b.op("DivNoNan", {right, seen}), {}, false, "mean_accuracy"),
            b.op("DivNoNan", after, {}, "update_op")};
}

Output confusionMatrix(Builder& b, const Batch& batch, const MaybeOperand& classCount, DType dtype,
                       const Name& name) {
    const NameScope scope(b, name, "confusion_matrix");
    const Aligned x = align(b, batch, DType::Int64);
    if (x.labels.shape().rank() > 1)
        fail(ErrorCode::Value, "A confusion matrix needs vectors of class numbers, not shape {}.",
             x.labels.shape());
    const Output count =
        classCount
            ? cast(b, *classCount, DType::Int64)
            : add(b, b.op("Maximum", {reduce(b, "Max", x.labels), reduce(b, "Max", x.predictions)}),
                  1);
    const Outputs places{checkedClasses(b, x.labels, count),
                         checkedClasses(b, x.predictions, count)};
    return b.op("ScatterNd",
                {stack(b, places, 1), flatWeights(b, x, dtype), Outputs{count, count}});
}

} // namespace flowstep::library::metrics
