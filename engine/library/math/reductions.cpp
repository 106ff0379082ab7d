#include "engine/library/math/reductions.h"

#include "engine/graph/arithmetic.h"
#include "engine/graph/graph.h"
#include "engine/library/array/generators.h"
#include "engine/library/math/elementwise.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace flowstep::library {
namespace {

Output allAxes(Builder& b, const Operand& x) {
    if (!x.output() || !x.output().shape().hasRank())
        return range(b, 0, rankOf(b, x));
    Ints axes(x.output().shape().rank());
    std::iota(axes.begin(), axes.end(), 0);
    return b.tensor(axes, DType::Int32);
}

DType widestOf(const Outputs& tensors) {
    constexpr std::array order{DType::Int32, DType::Int64, DType::Float32, DType::Float64};
    const auto* widest = order.begin();
    for (const Output tensor : tensors) {
        const auto* found = std::ranges::find(order, tensor.dtype());
        if (found == order.end())
            fail(ErrorCode::Type, "A range cannot count in {}.", tensor.dtype());
        widest = std::max(widest, found);
    }
    return *widest;
}

} // namespace

Output reduce(Builder& b, std::string_view type, const Operand& x, const Axes& axes, bool keepsDims,
              const Name& name) {
    const Operand along = axes ? *axes : Operand(allAxes(b, x));
    const Output result = b.op(type, {x, along}, {{"keep_dims", keepsDims}}, name);
    if (!axes && !keepsDims && !result.shape().hasRank())
        b.graph().refineShape(result, PartialShape::scalar());
    return result;
}

Output reduceSum(Builder& b, const Operand& x, const Axes& axes, bool keepsDims, const Name& name) {
    return reduce(b, "Sum", x, axes, keepsDims, name);
}

Output reduceMean(Builder& b, const Operand& x, const Axes& axes, bool keepsDims,
                  const Name& name) {
    return reduce(b, "Mean", x, axes, keepsDims, name);
}

Output reduceLogSumExp(Builder& b, const Operand& x, const Axes& axes, bool keepsDims,
                       const Name& name) {
    const Output tensor = b.tensor(x);
    const NameScope scope(b, name, "ReduceLogSumExp");
    // Taking the largest element out first keeps the exponentials from overflowing.
    const Output largest = reduce(b, "Max", tensor, axes, true);
    Output offset =
        b.op("StopGradient",
             {b.op("Select", {b.op("IsFinite", {largest}), largest, zerosLike(b, largest)})});
    const Output powers = b.op("Exp", {b.op("Sub", {tensor, offset})});
    const Output logSum = b.op("Log", {reduceSum(b, powers, axes, keepsDims)});
    if (!keepsDims)
        offset = b.op("Reshape", {offset, shapeOf(b, logSum)});
    return b.op("Add", {logSum, offset});
}

Output reduceVariance(Builder& b, const Operand& x, const Axes& axes, bool keepsDims,
                      const Name& name) {
    const NameScope scope(b, name, "reduce_variance");
    const Output deviations = sub(b, x, reduceMean(b, x, axes, true));
    return reduceMean(b, b.op("Square", {deviations}), axes, keepsDims);
}

Output reduceStd(Builder& b, const Operand& x, const Axes& axes, bool keepsDims, const Name& name) {
    const NameScope scope(b, name, "reduce_std");
    return b.op("Sqrt", {reduceVariance(b, x, axes, keepsDims)});
}

Output countNonzero(Builder& b, const Operand& x, const Axes& axes, bool keepsDims, DType dtype,
                    const Name& name) {
    const NameScope scope(b, name, "count_nonzero");
    const Output tensor = b.tensor(x, DType::Invalid, "input_tensor");
    const Output isNonzero = b.op("NotEqual", {tensor, zeros(b, Ints(), tensor.dtype())});
    return cast(b, reduceSum(b, cast(b, isNonzero, DType::Int64), axes, keepsDims), dtype);
}

Output range(Builder& b, const Operand& start, const Operand& limit, const Operand& delta,
             DType dtype, const Name& name) {
    const NameScope scope(b, name, "range");
    Outputs bounds{b.tensor(start, dtype, "start"), b.tensor(limit, dtype, "limit"),
                   b.tensor(delta, dtype, "delta")};
    const DType widest = widestOf(bounds);
    for (Output& bound : bounds)
        bound = cast(b, bound, widest);
    return b.op("Range", {bounds[0], bounds[1], bounds[2]}, {}, scope.name());
}

} // namespace flowstep::library
