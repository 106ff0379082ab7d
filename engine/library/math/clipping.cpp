#include "engine/library/math/clipping.h"

#include "engine/graph/arithmetic.h"
#include "engine/library/array/generators.h"
#include "engine/library/array/joining.h"
#include "engine/library/array/reshaping.h"
#include "engine/library/core/grouping.h"
#include "engine/library/math/elementwise.h"

#include <cmath>

namespace flowstep::library {
namespace {

Output normKeepingDims(Builder& b, Output x, double order, const std::optional<Ints>& axes) {
    const bool isMatrix = axes && axes->size() == 2;
    const Axes all = axes ? Axes(*axes) : Axes();
    if (order == 2)
        return b.op("Sqrt", {reduceSum(b, mul(b, x, conj(b, x)), all, true)});
    const Output sizes = abs(b, x);
    if (isMatrix) {
        const int summed = order == 1 ? 0 : 1;
        return reduce(b, "Max", reduceSum(b, sizes, (*axes)[summed], true), (*axes)[1 - summed],
                      true);
    }
    if (order == 1 || std::isinf(order))
        return reduce(b, order == 1 ? "Sum" : "Max", sizes, axes ? Axes(axes->at(0)) : all, true);
    return b.op("Pow", {reduceSum(b, b.op("Pow", {sizes, order}), all, true), 1 / order});
}

Output inverseOf(Builder& b, const Operand& limit, DType dtype) {
    return truediv(b, b.tensor(1, dtype), limit);
}

Outputs convertedEach(Builder& b, const OptionalOperands& values) {
    Outputs tensors;
    for (const std::optional<Operand>& value : values)
        tensors.push_back(
            value ? b.tensor(*value, DType::Invalid, fmt::format("t_{}", tensors.size()))
                  : Output());
    return tensors;
}

Output withShapeOf(Output original, Output clipped) {
    if (!original.shape().isCompatibleWith(clipped.shape()))
        fail(ErrorCode::Value, "The limit would change the shape {} to {}.", original.shape(),
             clipped.shape());
    return clipped;
}

} // namespace

Output norm(Builder& b, const Operand& x, double order, const std::optional<Ints>& axes,
            bool keepsDims, const Name& name) {
    const NameScope scope(b, name, "norm");
    const Output result = normKeepingDims(b, b.tensor(x), order, axes);
    return keepsDims ? result : squeeze(b, result, axes.value_or(Ints()));
}

Output globalNorm(Builder& b, const OptionalOperands& tensors, const Name& name) {
    const NameScope scope(b, name, "global_norm");
    Outputs halves;
    for (const Output tensor : convertedEach(b, tensors)) {
        const ColocateWith beside(b, tensor.node);
        if (tensor)
            halves.push_back(b.op("L2Loss", {tensor}));
    }
    const Output half = reduceSum(b, stack(b, halves));
    return b.op("Sqrt", {mul(b, half, b.tensor(2, half.dtype()))}, {}, "global_norm");
}

Output clipByValue(Builder& b, const Operand& x, const Operand& low, const Operand& high,
                   const Name& name) {
    const NameScope scope(b, name, "clip_by_value");
    const Output value = b.tensor(x, DType::Invalid, "t");
    const Output lowered = withShapeOf(value, b.op("Minimum", {value, high}));
    return withShapeOf(value, b.op("Maximum", {lowered, low}, {}, scope.name()));
}

Output clipByNorm(Builder& b, const Operand& x, const Operand& limit, const Axes& axes,
                  const Name& name) {
    const NameScope scope(b, name, "clip_by_norm");
    const Output value = b.tensor(x, DType::Invalid, "t");
    const Output squares = reduceSum(b, mul(b, value, value), axes, true);
    // The root of 0 would have no gradient.
    const Output isPositive = b.op("Greater", {squares, 0});
    const Output root = b.op("Sqrt", {b.op("Select", {isPositive, squares, onesLike(b, squares)})});
    const Output length = b.op("Select", {isPositive, root, squares});
    const Output scaled = withShapeOf(value, mul(b, value, limit));
    return identity(b, truediv(b, scaled, b.op("Maximum", {length, limit})), scope.name());
}

Output clipByAverageNorm(Builder& b, const Operand& x, const Operand& limit, const Name& name) {
    const NameScope scope(b, name, "clip_by_average_norm");
    const Output value = b.tensor(x, DType::Invalid, "t");
    const Output count = cast(b, sizeOf(b, value), DType::Float32);
    const Output squares = mul(b, value, value);
    const Output inverse = b.op("Rsqrt", {reduceSum(b, squares, range(b, 0, rankOf(b, value)))});
    const Output scaled = mul(b, value, limit);
    const Output factor =
        b.op("Minimum", {mul(b, inverse, count), inverseOf(b, limit, DType::Float32)});
    return identity(b, mul(b, scaled, factor), scope.name());
}

std::vector<std::optional<Output>> clipByGlobalNorm(Builder& b, const OptionalOperands& tensors,
                                                    const Operand& limit, Output norm,
                                                    const Name& name) {
    const NameScope scope(b, name, "clip_by_global_norm");
    const Output smaller =
        b.op("Minimum", {truediv(b, 1, norm), inverseOf(b, limit, norm.dtype())});
    const Output finiteFactor = [&] {
        const NameScope product(b, "mul");
        return b.op("Mul", {b.tensor(limit, norm.dtype(), "x"), smaller}, {}, product.name());
    }();
    const Output factor =
        b.op("Select", {b.op("IsFinite", {norm}), finiteFactor, b.tensor(NAN, norm.dtype())});
    const Outputs given = convertedEach(b, tensors);
    std::vector<std::optional<Output>> clipped(given.size());
    for (std::size_t index = 0; index < given.size(); ++index) {
        const ColocateWith beside(b, given[index].node);
        if (given[index])
            clipped[index] = identity(b, mul(b, given[index], factor),
                                      fmt::format("{}_{}", scope.name(), index));
    }
    return clipped;
}

} // namespace flowstep::library
