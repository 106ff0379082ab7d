#include "engine/library/nn/activations.h"

#include "engine/graph/constant_value.h"
#include "engine/library/flow/cond.h"
#include "engine/library/math/products.h"
#include "engine/library/math/random.h"
#include "engine/library/nn/support.h"

#include <limits>

namespace flowstep::library {
namespace {

Output swapWithLastAxis(Builder& b, Output x, const Operand& axis, Output rank, const Name& name) {
    const Output last = b.op("Sub", {rank, 1});
    const Output before = range(b, 0, axis);
    const auto number = plainNumber(axis);
    const Operand next = number ? Operand(static_cast<int>(*number) + 1) : add(b, axis, 1);
    const Output between = range(b, next, last);
    const Operand moved = number ? Operand(Ints{static_cast<int>(*number)}) : Operand::list({axis});
    return transpose(b, x, concat(b, Operand::list({before, Outputs{last}, between, moved}), 0),
                     name);
}

/// The axis as a number from 0, which stays a plain one if it is given as such.
Operand countedFromStart(Builder& b, const Operand& axis, Output rank) {
    if (const auto number = plainNumber(axis))
        return *number < 0 ? Operand(add(b, static_cast<int>(*number), rank))
                           : Operand(static_cast<int>(*number));
    return b.op("Select", {b.op("Less", {axis, 0}), add(b, axis, rank), axis});
}

Output softmaxAlong(Builder& b, const char* type, const Operand& scores, const Operand& axis,
                    const Name& name) {
    const Output logits = b.tensor(scores);
    const PartialShape& shape = logits.shape();
    auto number = plainNumber(axis);
    if (!isInteger(ownDType(axis)) || (axis.literal() != nullptr && !number))
        fail(ErrorCode::Type, "The axis of a softmax must be one integer.");
    if (number != -1 && !shape.hasRank())
        fail(ErrorCode::Type, "A softmax needs logits of a known rank, unless its axis is -1.");
    if (number == -1 || number == shape.rank() - 1)
        return b.op(type, {logits}, {}, name);
    if (const auto value = axis.output() ? staticValue(axis.output()) : std::nullopt)
        number = value->toDouble();
    if (number && (*number < -shape.rank() || *number >= shape.rank()))
        fail(ErrorCode::InvalidArgument, "Logits of shape {} have no axis {}.", shape, *number);

    // For an axis from NumPy, which is int64, TensorFlow builds five casts in each of the two
    // swaps.
    if (axis.literal() != nullptr && axis.literal()->origin == Literal::Origin::Array &&
        number >= 0)
        b.graph().extensions.get<UncountedNodes>().count -= 10;

    Operand place = countedFromStart(b, axis, rankOf(b, logits));
    const Output rank = rankOf(b, logits);
    if (place.output())
        place = floorMod(b, place, shape.rank());
    const Output rows = b.op(type, {swapWithLastAxis(b, logits, place, rank, {})});
    const Output result = swapWithLastAxis(b, rows, place, rank, name);
    b.graph().refineShape(result, shape);
    return result;
}

Output affine(Builder& b, const Operand& x, const Operand& weights, const Operand& biases,
              const Name& name) {
    const Operands factors{named(b, x, "x"), named(b, weights, "weights")};
    const Output offsets = named(b, biases, "biases");
    return biasAdd(b, matmul(b, factors[0], factors[1]), offsets, false, name);
}

Operand noiseShapeFor(Builder& b, Output x, const MaybeOperand& given) {
    if (!given)
        return shapeOf(b, x);
    if (given->literal() == nullptr)
        return *given;
    Ints sizes = given->literal()->value.toInts();
    for (int axis = 0; axis < std::ssize(sizes); ++axis) {
        if (sizes[axis] == unknownSize && x.shape().rank() == std::ssize(sizes))
            sizes[axis] = x.shape().dim(axis);
        if (sizes[axis] == unknownSize)
            fail(ErrorCode::Value, "Neither noise_shape nor the input, {}, tells size {}.",
                 x.shape(), axis);
    }
    return sizes;
}

Output nonzeroCount(Builder& b, Output value, DType dtype) {
    const NameScope scope(b, "count_nonzero");
    const Output isSet = b.op("NotEqual", {value, zeros(b, Ints(), value.dtype())});
    return reduceSum(b, cast(b, isSet, dtype), {}, false, "nonzero_count");
}

} // namespace

Output leakyRelu(Builder& b, const Operand& features, double alpha, const Name& name) {
    const NameScope scope(b, name, "LeakyRelu");
    Output x = named(b, features, "features");
    if (isInteger(x.dtype()))
        x = cast(b, x, DType::Float32);
    return b.op("LeakyRelu", {x}, {{"alpha", alpha}}, scope.name());
}

Output crelu(Builder& b, const Operand& features, const Operand& axis, const Name& name) {
    const NameScope scope(b, name, "CRelu");
    const Output x = named(b, features, "features");
    return b.op("Relu", {concat(b, Outputs{x, neg(b, x)}, axis, scope.name())});
}

Output swish(Builder& b, const Operand& features, const Name& name) {
    const Output x = named(b, features, "features");
    const NameScope scope(b, name, fmt::format("swish_f{}", 8 * byteWidth(x.dtype())));
    // TensorFlow builds one node, which calls a function.
    ++b.graph().extensions.get<UncountedNodes>().count;
    return b.op("Mul", {x, b.op("Sigmoid", {x})}, {}, scope.name());
}

Output biasAdd(Builder& b, const Operand& value, const Operand& bias, bool hasChannelsFirst,
               const Name& name) {
    const NameScope scope(b, name, "BiasAdd");
    const Output input = named(b, value, "input");
    return b.op("BiasAdd", {input, b.tensor(bias, input.dtype(), "bias")},
                {{"data_format", hasChannelsFirst ? "NCHW" : "NHWC"}}, scope.name());
}

Output xwPlusB(Builder& b, const Operand& x, const Operand& weights, const Operand& biases,
               const Name& name) {
    const NameScope scope(b, name, "xw_plus_b");
    return affine(b, x, weights, biases, scope.name());
}

Output reluLayer(Builder& b, const Operand& x, const Operand& weights, const Operand& biases,
                 const Name& name) {
    const NameScope scope(b, name, "relu_layer");
    return b.op("Relu", {affine(b, x, weights, biases, {})}, {}, scope.name());
}

Output softmax(Builder& b, const Operand& logits, const Operand& axis, const Name& name) {
    return softmaxAlong(b, "Softmax", logits, axis, name);
}

Output logSoftmax(Builder& b, const Operand& logits, const Operand& axis, const Name& name) {
    return softmaxAlong(b, "LogSoftmax", logits, axis, name);
}

Output dropout(Builder& b, const Operand& x, const Operand& rate, const MaybeOperand& noiseShape,
               Seed seed, const Name& name) {
    const NameScope scope(b, name, "dropout");
    const Output input = named(b, x, "x");
    if (!isFloating(input.dtype()))
        fail(ErrorCode::Value, "Dropout scales its input, which must be floating, not {}.",
             input.dtype());
    const auto number = plainNumber(rate);
    if (number && !(0 <= *number && *number < 1))
        fail(ErrorCode::Value, "A dropout rate (1 - keep_prob) must lie in [0, 1), not at {}.",
             *number);
    if (number == 0)
        return input;
    const Output chance = b.tensor(rate, input.dtype(), "rate");
    if (chance.shape().rank() > 0)
        fail(ErrorCode::Value, "A dropout rate must be a scalar, not of shape {}.", chance.shape());
    if (const auto value = staticValue(chance); value && value->toDouble() == 0)
        return input;

    const Output noise =
        randomUniform(b, noiseShapeFor(b, input, noiseShape), 0, 1, input.dtype(), seed);
    const Output scale = truediv(b, 1, sub(b, 1, chance));
    const Output isKept = b.op("GreaterEqual", {noise, chance});
    const Output scaled = mul(b, input, scale);
    const Output result = mul(b, scaled, cast(b, isKept, input.dtype()));
    b.graph().refineShape(result, input.shape());
    return result;
}

Operand dropRate(Builder& b, const Operand& keepProbability) {
    const Literal* literal = keepProbability.literal();
    return literal != nullptr ? computed(*literal, -1, 1) : sub(b, 1, b.tensor(keepProbability));
}

Output zeroFraction(Builder& b, const Operand& value, const Name& name) {
    const NameScope scope(b, name, "zero_fraction");
    const Output x = named(b, value, "value");
    const Output size = sizeOf(b, x, DType::Int64);
    const Output nonzero = cond(
        b, b.op("LessEqual", {size, std::numeric_limits<std::int32_t>::max()}),
        [&] { return Outputs{cast(b, nonzeroCount(b, x, DType::Int32), DType::Int64)}; },
        [&] { return Outputs{nonzeroCount(b, x, DType::Int64)}; })[0];
    Output fraction;
    {
        const NameScope inner(b, "counts_to_fraction");
        const Output zeroCount = cast(b, sub(b, size, nonzero), DType::Float32);
        fraction = truediv(b, zeroCount, cast(b, size, DType::Float32));
    }
    return identity(b, fraction, "fraction");
}

} // namespace flowstep::library
