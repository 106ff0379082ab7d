#include "engine/library/math/reductions.h"

#include "engine/graph/arithmetic.h"
#include "engine/graph/graph.h"
#include "engine/library/array/generators.h"
#include "engine/library/array/joining.h"
#include "engine/library/math/elementwise.h"

namespace flowstep::library {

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
    const Output result = b.op("Add", {logSum, offset});
    if (!axes && !keepsDims)
        b.graph().refineShape(result, PartialShape::scalar());
    return result;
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
    const Output tensor = b.tensor(x, DType::Invalid, "input");
    const Output isNonzero = b.op("NotEqual", {tensor, zeros(b, Ints(), tensor.dtype())});
    return cast(b, reduceSum(b, cast(b, isNonzero, DType::Int64), axes, keepsDims), dtype);
}

Output bincount(Builder& b, const Operand& numbers, const BincountOptions& options) {
    const NameScope scope(b, "bincount");
    const Output bins = b.tensor(numbers, DType::Int32, "arr");
    const Output hasAny = b.op("Greater", {reduce(b, "Prod", shapeOf(b, bins)), 0});
    const Output factor = cast(b, hasAny, DType::Int32);
    Output count = mul(b, factor, add(b, reduce(b, "Max", bins), 1));
    if (options.minLength)
        count = b.op("Maximum", {b.tensor(*options.minLength, DType::Int32, "minlength"), count});
    if (options.maxLength)
        count = b.op("Minimum", {b.tensor(*options.maxLength, DType::Int32, "maxlength"), count});
    if (!options.weights)
        return b.op("Bincount", {bins, count, b.constant(Tensor(options.dtype, {0}))});
    return b.op("UnsortedSegmentSum",
                {b.tensor(*options.weights, DType::Invalid, "weights"), bins, count});
}

Output unsortedSegmentMean(Builder& b, const Operand& data, const Operand& ids,
                           const Operand& count, const Name& name) {
    const NameScope scope(b, name, "UnsortedSegmentMean");
    const Output rows = b.tensor(data);
    const Output segments = b.tensor(ids);
    if (!rows.shape().hasRank() || !segments.shape().hasRank())
        fail(ErrorCode::Type, "The mean of segments needs data and ids of known ranks.");
    const Output sizes =
        b.op("UnsortedSegmentSum", {ones(b, shapeOf(b, segments), rows.dtype()), segments, count});
    Operands column(std::max(rows.shape().rank() - segments.shape().rank(), 0) + 1, 1);
    column[0] = count;
    const Output divisors = b.op("Maximum", {b.op("Reshape", {sizes, vectorOf(column)}), 1});
    return trueDivide(b, b.op("UnsortedSegmentSum", {rows, segments, count}), divisors);
}

} // namespace flowstep::library
