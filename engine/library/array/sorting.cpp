#include "engine/library/array/sorting.h"

#include "engine/graph/arithmetic.h"
#include "engine/graph/constant_value.h"
#include "engine/library/array/generators.h"
#include "engine/library/array/joining.h"
#include "engine/library/array/reshaping.h"
#include "engine/library/array/slicing.h"
#include "engine/library/math/reductions.h"

#include <numeric>

namespace flowstep::library {
namespace {

constexpr int valuesOutput = 0;
constexpr int indicesOutput = 1;

std::int64_t constantAxis(Builder& b, const Operand& axis) {
    const auto value = staticValue(b.tensor(axis, DType::Invalid, "axis"));
    if (!value || value->rank() != 0 || value->dtype() == DType::String)
        fail(ErrorCode::Value, "The axis to sort along must be a constant scalar.");
    return value->toInt();
}

/// The order of axes that swaps one with the last. It is null if that one is the last already.
Output swapWithLast(Builder& b, const PartialShape& shape, Output rank, std::int64_t axis) {
    if (axis == -1 || (shape.hasRank() && axis == shape.rank() - 1))
        return {};
    if (!shape.hasRank()) {
        const Operand place = axis < 0 ? Operand(add(b, axis, rank)) : axis;
        const Output before = range(b, 0, place);
        const Output last = sub(b, rank, 1);
        const Operand next = axis < 0 ? Operand(add(b, place, 1)) : axis + 1;
        const Output between = range(b, next, sub(b, rank, 1));
        return concat(b, Operand::list({before, Outputs{last}, between, vectorOf({place})}), 0);
    }
    if (axis < -shape.rank() || axis >= shape.rank())
        fail(ErrorCode::Value, "Shape {} has no axis {}.", shape, axis);
    Ints order(shape.rank());
    std::iota(order.begin(), order.end(), 0);
    std::swap(order[normalizeAxis(axis, shape.rank())], order.back());
    return b.tensor(order, DType::Int64, "transposition");
}

/// Takes the top k, where k is all of them.
Output sortBy(Builder& b, const Operand& x, const Operand& givenAxis, bool descends, int output) {
    const std::int64_t axis = constantAxis(b, givenAxis);
    Output values = b.tensor(x, DType::Invalid, "values");
    values = descends ? values : neg(b, values);
    const Output count = itemOf(b, shapeOf(b, values), axis);
    const Output swap = swapWithLast(b, values.shape(), rankOf(b, values), axis);
    const auto swapped = [&](Output tensor) { return swap ? transpose(b, tensor, swap) : tensor; };
    const Output result = swapped(b.node("TopKV2", {swapped(values), count}).output(output));
    return descends || output == indicesOutput ? result : neg(b, result);
}

} // namespace

Output sort(Builder& b, const Operand& x, const Operand& axis, bool descends, const Name& name) {
    const NameScope scope(b, name, "sort");
    return sortBy(b, x, axis, descends, valuesOutput);
}

Output argsort(Builder& b, const Operand& x, const Operand& axis, bool descends, const Name& name) {
    const NameScope scope(b, name, "argsort");
    return sortBy(b, x, axis, descends, indicesOutput);
}

Output searchSorted(Builder& b, const Operand& sorted, const Operand& values, bool goesAfter,
                    DType dtype, const Name& name) {
    const Output sortedWidth = itemOf(b, shapeOf(b, sorted), -1);
    const Output valuesWidth = itemOf(b, shapeOf(b, values), -1);
    const Output places = b.op(goesAfter ? "UpperBound" : "LowerBound",
                               {reshape(b, sorted, Operand::list({-1, sortedWidth})),
                                reshape(b, values, Operand::list({-1, valuesWidth}))},
                               {{"out_type", dtype}}, name);
    return reshape(b, places, shapeOf(b, values));
}

} // namespace flowstep::library
