#include "engine/library/nn/weighting.h"

#include "engine/library/flow/assertions.h"
#include "engine/library/flow/cond.h"
#include "engine/library/nn/support.h"

namespace flowstep::library {
namespace {

struct MeasuredTensor {
    Output tensor;
    Output shape;
    Output rank;
};

using Branch = std::function<Output()>;

Output choose(Builder& b, Output condition, const Branch& whenTrue, const Branch& whenFalse,
              const Name& name = {}) {
    return cond(
        b, condition, [&] { return Outputs{whenTrue()}; }, [&] { return Outputs{whenFalse()}; },
        name)[0];
}

Branch keeping(Output x) {
    return [=] { return x; };
}

Branch squeezing(Builder& b, Output x) {
    return [&b, x] { return squeeze(b, x, {-1}); };
}

MeasuredTensor measure(Builder& b, const Operand& operand, const char* name) {
    const NameScope scope(b, name);
    const Output tensor = b.tensor(operand, DType::Invalid, scope.name());
    return {tensor, shapeOf(b, tensor, DType::Int32, "shape"), rankOf(b, tensor, "rank")};
}

/// For two shapes of one rank: whether each of the first's sizes is 1 or that of the second.
Output sizesStretchTo(Builder& b, Output sizes, Output wanted) {
    const NameScope scope(b, "has_invalid_dims");
    const Output column = expandDims(b, wanted, -1);
    const Output allowed = concat(b, Outputs{column, onesLike(b, column)}, 1);
    const Node& others = b.node("DenseToDenseSetOperation", {expandDims(b, sizes, -1), allowed},
                                {{"set_operation", "a-b"}});
    const Output count = sizeOf(b, others.output(1), DType::Int32, "num_invalid_dims");
    return b.op("Equal", {0, count}, {}, scope.name());
}

const Node& checkInRun(Builder& b, const MeasuredTensor& weights, const MeasuredTensor& values,
                       const std::string& name) {
    const auto checkSizes = [&] {
        const NameScope scope(b, "has_valid_nonscalar_shape");
        const Output ranksAgree = b.op("Equal", {values.rank, weights.rank}, {}, "is_same_rank");
        return choose(
            b, ranksAgree, [&] { return sizesStretchTo(b, weights.shape, values.shape); },
            keeping(ranksAgree), scope.name());
    };
    const Output isScalar = b.op("Equal", {0, weights.rank}, {}, "is_scalar");
    const Output fits = choose(b, isScalar, keeping(isScalar), checkSizes, "is_valid_shape");
    return assertTrue(b, fits,
                      {"The weights do not fit the values.",
                       "The weights and their shape:", weights.tensor.name(), weights.shape,
                       "The values and their shape:", values.tensor.name(), values.shape,
                       "The weights are a scalar:", isScalar},
                      3, name);
}

bool mayEndInOne(Output x) {
    return x.shape().rank() != 0 && (x.shape().dim(-1) == 1 || x.shape().dim(-1) == unknownSize);
}

/// How many more axes the first has than the second, if both ranks are known.
std::optional<int> knownSpareAxes(Output x, Output y) {
    if (!x.shape().hasRank() || !y.shape().hasRank())
        return {};
    return x.shape().rank() - y.shape().rank();
}

Output spareAxesInRun(Builder& b, Output x, Output y) {
    const Output rank = rankOf(b, x);
    return sub(b, rank, rankOf(b, y));
}

Output squeezeIfEqual(Builder& b, int count, Output spareAxes, Output x) {
    return mayEndInOne(x)
               ? choose(b, b.op("Equal", {count, spareAxes}), squeezing(b, x), keeping(x))
               : x;
}

} // namespace

const Node& checkWeights(Builder& b, const Operand& weights, const Operand& values) {
    const NameScope scope(b, "assert_broadcastable");
    const MeasuredTensor given = measure(b, weights, "weights");
    const MeasuredTensor wanted = measure(b, values, "values");
    const PartialShape& shape = given.tensor.shape();
    const PartialShape& target = wanted.tensor.shape();
    if (!shape.hasRank() || !target.hasRank())
        return checkInRun(b, given, wanted, scope.name());
    if (shape.rank() == 0)
        return b.node("NoOp", {}, {}, "static_scalar_check_success");
    const bool isKnown = shape.isFullyKnown() && target.isFullyKnown();
    bool fits = shape.rank() == target.rank();
    for (int axis = 0; fits && isKnown && axis < shape.rank(); ++axis)
        fits = shape.dim(axis) == 1 || shape.dim(axis) == target.dim(axis);
    if (!fits)
        fail(ErrorCode::Value,
             "Weights of shape {} do not fit values of shape {}: they must be a scalar, or have "
             "the same rank and sizes that are equal or 1.",
             shape, target);
    return isKnown ? b.node("NoOp", {}, {}, "static_dims_check_success")
                   : checkInRun(b, given, wanted, scope.name());
}

Output broadcastWeights(Builder& b, Output weights, Output values) {
    const NameScope scope(b, "broadcast_weights");
    if (values.shape().isFullyKnown() && weights.shape() == values.shape())
        return weights;
    const ControlDependencies checked(b, {&checkWeights(b, weights, values)});
    return b.op("Mul", {weights, onesLike(b, values)}, {}, scope.name());
}

LabelledPredictions dropSpareAxis(Builder& b, const Operand& labels, const Operand& predictions,
                                  int rankDifference) {
    const NameScope scope(b, "remove_squeezable_dimensions");
    const Output guess = b.tensor(predictions);
    const Output truth = b.tensor(labels);
    if (const auto spare = knownSpareAxes(guess, truth))
        return {*spare == rankDifference - 1 ? squeeze(b, truth, {-1}) : truth,
                *spare == rankDifference + 1 ? squeeze(b, guess, {-1}) : guess};
    const Output spare = spareAxesInRun(b, guess, truth);
    const Output squeezedGuess = squeezeIfEqual(b, rankDifference + 1, spare, guess);
    return {squeezeIfEqual(b, rankDifference - 1, spare, truth), squeezedGuess};
}

Output dropSpareWeightAxis(Builder& b, const Operand& weights, Output labels) {
    const Output given = b.tensor(weights);
    if (const auto spare = knownSpareAxes(given, labels))
        return *spare == 1 ? squeeze(b, given, {-1}) : given;
    return squeezeIfEqual(b, 1, spareAxesInRun(b, given, labels), given);
}

Output alignWeights(Builder& b, const Operand& weights, Output values) {
    const Output given = b.tensor(weights);
    if (given.shape().rank() == 0)
        return given;
    const Branch expanding = [&] { return expandDims(b, given, Ints{-1}); };
    if (const auto spare = knownSpareAxes(given, values))
        return *spare == 1 ? squeeze(b, given, {-1}) : *spare == -1 ? expanding() : given;

    const Output rank = rankOf(b, given);
    const Output spare = sub(b, rank, rankOf(b, values));
    const Branch ifShort = [&] {
        return choose(b, b.op("Equal", {spare, -1}), expanding, keeping(given));
    };
    const Branch ifLong = mayEndInOne(given) ? squeezing(b, given) : keeping(given);
    return choose(b, b.op("Equal", {rank, 0}), keeping(given), [&] {
        return choose(b, b.op("Equal", {spare, 1}), ifLong, ifShort);
    });
}

} // namespace flowstep::library
