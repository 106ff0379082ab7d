#include "engine/library/nn/weighting.h"

#include "engine/library/flow/cond.h"
#include "engine/library/nn/support.h"

namespace flowstep::library {
namespace {

struct Extent {
    Output tensor;
    Output shape;
    Output rank;
};

Extent extentOf(Builder& b, const Operand& operand, const char* name) {
    const NameScope scope(b, name);
    const Output tensor = b.tensor(operand, DType::Invalid, scope.name());
    return {tensor, shapeOf(b, tensor, DType::Int32, "shape"), rankOf(b, tensor, "rank")};
}

const Node& checkInRun(Builder& b, const Extent& weights, const Extent& values) {
    const auto oneOf = [&](Output x, const Operand& first, Output second) {
        return b.op("LogicalOr", {b.op("Equal", {x, first}), b.op("Equal", {x, second})});
    };
    const Output ranksFit = oneOf(weights.rank, 0, values.rank);
    const Output sizesFit =
        reduce(b, "All", oneOf(weights.shape, 1, rangeOf(b, values.shape, {}, weights.rank)));
    return b.node("Assert", {b.op("LogicalAnd", {ranksFit, sizesFit}),
                             Operand::list({"Weights of the first shape do not fit the second:",
                                            weights.shape, values.shape})});
}

bool mayEndInOne(Output x) {
    return x.shape().rank() != 0 && (x.shape().dim(-1) == 1 || x.shape().dim(-1) == unknownSize);
}

} // namespace

const Node& checkWeights(Builder& b, const Operand& weights, Output values) {
    const NameScope scope(b, "assert_broadcastable");
    const Extent given = extentOf(b, weights, "weights");
    const Extent wanted = extentOf(b, values, "values");
    const PartialShape& shape = given.tensor.shape();
    if (shape.rank() == 0)
        return b.node("NoOp", {}, {}, "static_scalar_check_success");
    if (!shape.hasRank() || !values.shape().hasRank())
        return checkInRun(b, given, wanted);
    const bool isKnown = shape.isFullyKnown() && values.shape().isFullyKnown();
    bool fits = shape.rank() == values.shape().rank();
    for (int axis = 0; fits && isKnown && axis < shape.rank(); ++axis)
        fits = shape.dim(axis) == 1 || shape.dim(axis) == values.shape().dim(axis);
    if (!fits)
        fail(ErrorCode::Value,
             "Weights of shape {} do not fit values of shape {}: they must be a scalar, or have "
             "the same rank and sizes that are equal or 1.",
             shape, values.shape());
    return isKnown ? b.node("NoOp", {}, {}, "static_dims_check_success")
                   : checkInRun(b, given, wanted);
}

Output broadcastWeights(Builder& b, Output weights, Output values) {
    const NameScope scope(b, "broadcast_weights");
    if (values.shape().isFullyKnown() && weights.shape() == values.shape())
        return weights;
    const ControlDependencies checked(b, {&checkWeights(b, weights, values)});
    return b.op("Mul", {weights, onesLike(b, values)}, {}, scope.name());
}

void dropSpareAxis(Builder& b, Output& labels, Output& predictions, int rankDifference) {
    const NameScope scope(b, "remove_squeezable_dimensions");
    const bool knowsRanks = labels.shape().hasRank() && predictions.shape().hasRank();
    const int known = predictions.shape().rank() - labels.shape().rank();
    const Output difference =
        knowsRanks ? Output() : b.op("Sub", {rankOf(b, predictions), rankOf(b, labels)});
    const auto dropAt = [&](int spare, Output x) {
        if (!mayEndInOne(x))
            return x;
        if (knowsRanks)
            return known == spare ? squeeze(b, x, {-1}) : x;
        return cond(
            b, b.op("Equal", {spare, difference}), [&] { return Outputs{squeeze(b, x, {-1})}; },
            [&] { return Outputs{x}; })[0];
    };
    predictions = dropAt(rankDifference + 1, predictions);
    labels = dropAt(rankDifference - 1, labels);
}

} // namespace flowstep::library
