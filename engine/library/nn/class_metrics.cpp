#include "engine/library/core/variables.h"
#include "engine/library/flow/assertions.h"
#include "engine/library/nn/metric_support.h"

// Metrics that keep a count for each class, or for each pair of classes.
namespace flowstep::library::metrics {
namespace {

Output asVector(Builder& b, const Operand& values) {
    const Output tensor = b.tensor(values);
    return tensor.shape().rank() > 1 ? reshape(b, tensor, Ints{-1}) : tensor;
}

Output withoutNegatives(Builder& b, Output classes, const char* what) {
    const AssertOptions options{.message = fmt::format("The {} cannot be negative.", what)};
    return withDependencies(
        b, {&assertSign(b, Relation::GreaterEqual, classes, options, "assert_non_negative")},
        classes);
}

Output belowClassCount(Builder& b, Output classes, Output count, const char* what) {
    const AssertOptions options{.message = fmt::format("The {} must be below num_classes.", what)};
    return withDependencies(b, {&assertRelation(b, Relation::Less, classes, count, options)},
                            classes);
}

Output intersectionOverUnion(Builder& b, const Variable& confusions) {
    const Outputs margins{cast(b, reduceSum(b, confusions, 0), DType::Float32),
                          cast(b, reduceSum(b, confusions, 1), DType::Float32)};
    const Output both = cast(b, b.op("DiagPart", {confusions}), DType::Float32);
    const Output either = sub(b, add(b, margins[0], margins[1]), both);
    // Classes that never occur do not count.
    const Output classes = reduceSum(b, cast(b, b.op("NotEqual", {either, 0}), DType::Float32));
    const Output shares = legacyDivide(
        b, both, b.op("Select", {b.op("Greater", {either, 0}), either, onesLike(b, either)}));
    return b.op("Select", {b.op("Greater", {classes, 0}),
                           truediv(b, reduceSum(b, shares, {}, false, "mean_iou"), classes), 0});
}

} // namespace

Metric meanIntersectionOverUnion(Builder& b, const MetricInputs& batch, std::int64_t classCount,
                                 const Name& name) {
    const InVariableScope scope(b, name, "mean_iou");
    const Variable& confusions =
        runningTotal(b, "total_confusion_matrix", {classCount, classCount}, DType::Float64);
    Output predictions = cast(b, batch.predictions, DType::Int64);
    const Output labels = cast(b, batch.labels, DType::Int64);
    requireSameShape(predictions, labels);
    const Output count = cast(b, classCount, DType::Int64);
    predictions = asVector(b, predictions);
    const MetricInputs flat{asVector(b, labels), predictions,
                            batch.weights ? MaybeOperand(asVector(b, *batch.weights))
                                          : std::nullopt};
    const Operand update =
        assignAdd(b, confusions, confusionMatrix(b, flat, count, DType::Float64)).value;
    return {intersectionOverUnion(b, confusions), update};
}

Metric meanPerClassAccuracy(Builder& b, const MetricInputs& batch, std::int64_t classCount,
                            const Name& name) {
    const InVariableScope scope(b, name, "mean_accuracy");
    const Output labels = asVector(b, cast(b, batch.labels, DType::Int64));
    const Output predictions = asVector(b, batch.predictions);
    requireSameShape(predictions, labels);
    const Variable& seen = runningTotal(b, "total", {classCount});
    const Variable& right = runningTotal(b, "count", {classCount});
    Output examples = ones(b, Outputs{sizeOf(b, labels)}, DType::Float32);
    Output hits =
        cast(b, b.op("Equal", {cast(b, predictions, DType::Int64), labels}), DType::Float32);
    if (batch.weights) {
        const Output weights = cast(b, asVector(b, *batch.weights), DType::Float32);
        hits = mul(b, hits, weights);
        examples = mul(b, examples, weights);
    }
    const Operand newSeen = scatter(b, "ScatterAdd", seen, labels, examples).value;
    const Operand newRight = scatter(b, "ScatterAdd", right, labels, hits).value;
    return {reduceMean(b, shareOf(b, right, seen), {}, false, "mean_accuracy"),
            shareOf(b, newRight, newSeen, "update_op")};
}

Output confusionMatrix(Builder& b, const MetricInputs& batch, const MaybeOperand& classCount,
                       DType dtype, const Name& name) {
    const NameScope scope(b, name, "confusion_matrix");
    const Output givenLabels = named(b, batch.labels, "labels");
    const auto given = dropSpareAxis(b, givenLabels, named(b, batch.predictions, "predictions"));
    Output columns = cast(b, given.predictions, DType::Int64);
    Output rows = withoutNegatives(b, cast(b, given.labels, DType::Int64), "labels");
    columns = withoutNegatives(b, columns, "predictions");
    if (classCount) {
        const Output limit = cast(b, *classCount, DType::Int64);
        rows = belowClassCount(b, rows, limit, "labels");
        columns = belowClassCount(b, columns, limit, "predictions");
    }
    const Operand size =
        classCount
            ? *classCount
            : add(b, b.op("Maximum", {reduce(b, "Max", columns), reduce(b, "Max", rows)}), 1);
    Output amounts;
    if (batch.weights) {
        amounts = named(b, *batch.weights, "weights");
        if (!amounts.shape().isCompatibleWith(columns.shape()))
            fail(ErrorCode::Value, "Predictions of shape {} need a weight each, not shape {}.",
                 columns.shape(), amounts.shape());
        amounts = cast(b, amounts, dtype);
    }

    Operand sizes = Operand::list({size, size});
    if (const Literal* literal = size.literal())
        sizes = Literal{Tensor::fromInts(Ints(2, literal->value.toInt()), literal->naturalDType())};
    const Output shape = stack(b, sizes);
    const Output places = stack(b, Outputs{rows, columns}, 1);
    if (!amounts)
        amounts = onesLike(b, columns, dtype);
    return b.op("SparseTensorDenseAdd", {places, amounts, cast(b, shape, DType::Int64),
                                         zeros(b, cast(b, shape, DType::Int32), dtype)});
}

} // namespace flowstep::library::metrics
