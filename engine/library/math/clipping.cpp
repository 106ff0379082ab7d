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
        if (order != 1 && !std::isinf(order))
            fail(ErrorCode::Value, "A matrix norm has the order 'fro', 1 or inf, not {}.", order);
        const int summed = order == 1 ? 0 : 1;
        return reduce(b, "Max", reduceSum(b, sizes, (*axes)[summed], true), (*axes)[1 - summed],
                      true);
    }
    if (order == 1 || std::isinf(order))
        return reduce(b, order == 1 ? "Sum" : "Max", sizes, all, true);
    return b.op("Pow", {reduceSum(b, b.op("Pow", {sizes, order}), all, true), 1 / order});
}

Output inverseOf(Builder& b, const Operand& limit, DType dtype) {
    return truediv(b, b.tensor(1, dtype), limit);
}

} // namespace

Output norm(Builder& b, const Operand& x, double order, const std::optional<Ints>& axes,
            bool keepsDims, const Name& name) {
    if (order <= 0)
        fail(ErrorCode::Value, "The order of a norm must be positive, not {}.", order);
    const NameScope scope(b, name, "norm");
    const Output result = normKeepingDims(b, b.tensor(x), order, axes);
    return keepsDims ? result : squeeze(b, result, axes.value_or(Ints()));
}

Output globalNorm(Builder& b, const Gradients& tensors, const Name& name) {
    const NameScope scope(b, name, "global_norm");
    Outputs halves;
    for (const Gradient& tensor : tensors)
        if (tensor)
            halves.push_back(b.op("L2Loss", {tensor.values}));
    const Output half = reduceSum(b, stack(b, halves));
    return b.op("Sqrt", {mul(b, half, b.tensor(2, half.dtype()))}, {}, "global_norm");
}

Output clipByValue(Builder& b, const Operand& x, const Operand& low, const Operand& high,
                   const Name& name) {
    const NameScope scope(b, name, "clip_by_value");
    const Output value = b.tensor(x, DType::Invalid, "t");
    const Output clipped = b.op("Maximum", {b.op("Minimum", {value, high}), low}, {}, scope.name());
    if (!value.shape().isCompatibleWith(clipped.shape()))
        fail(ErrorCode::Value, "The limits would change the shape {} to {}.", value.shape(),
             clipped.shape());
    return clipped;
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
    const Output scaled = mul(b, value, limit);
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

Gradients clipByGlobalNorm(Builder& b, Gradients tensors, const Operand& limit, Output norm,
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
    for (std::size_t index = 0; index < tensors.size(); ++index)
        if (Gradient& tensor = tensors[index])
            tensor.values = identity(b, mul(b, tensor.values, factor),
                                     fmt::format("{}_{}", scope.name(), index));
    return tensors;
}

} // namespace flowstep::library
