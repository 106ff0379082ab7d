#include "engine/ops/array/array_support.h"

namespace flowstep::array {
namespace {

PartialShape declaredShape(Output handle) {
    const Node& origin = originOf(handle);
    return origin.role() == OpRole::Variable ? origin.attr<PartialShape>("shape") : PartialShape();
}

} // namespace

std::int64_t sumOf(std::int64_t a, std::int64_t b) {
    std::int64_t sum = unknownSize;
    if (a != unknownSize && b != unknownSize)
        require(!__builtin_add_overflow(a, b, &sum), "The size {} + {} is too large.", a, b);
    return sum;
}

std::int64_t productOf(std::int64_t a, std::int64_t b) {
    if (a == unknownSize || b == unknownSize)
        return a == 0 || b == 0 ? 0 : unknownSize;
    return Shape{a, b}.elementCount();
}

std::int64_t quotientOf(std::int64_t size, std::int64_t divisor) {
    require(divisor > 0 && (size == unknownSize || size % divisor == 0),
            "Size {} is not evenly divisible by {}.", size, divisor);
    return size == unknownSize ? unknownSize : size / divisor;
}

PartialShape withSize(const PartialShape& shape, int axis, std::int64_t size) {
    if (!shape.hasRank())
        return {};
    Dims dims = shape.dims();
    dims[normalizeAxis(axis, shape.rank())] = size;
    return dims;
}

PartialShape withNewAxis(const PartialShape& shape, std::int64_t axis, std::int64_t size) {
    if (!shape.hasRank())
        return {};
    Dims dims = shape.dims();
    dims.insert(dims.begin() + normalizeAxis(axis, shape.rank() + 1), size);
    return dims;
}

PartialShape withoutAxis(const PartialShape& shape, int axis) {
    if (!shape.hasRank())
        return {};
    Dims dims = shape.dims();
    dims.erase(dims.begin() + normalizeAxis(axis, shape.rank()));
    return dims;
}

PartialShape rankOnly(const PartialShape& shape) {
    return shape.hasRank() ? PartialShape::ofRank(shape.rank()) : PartialShape();
}

std::optional<std::int64_t> scalarInput(const ShapeContext& c, int index) {
    const auto value = c.value(index);
    return value ? std::optional(value->toInt()) : std::nullopt;
}

PartialShape shapeInput(const ShapeContext& c, int index) {
    c.input(index).withRank(1);
    const auto sizes = c.ints(index);
    if (!sizes)
        return c.valueAsShape(index);
    const Shape shape(*sizes);
    shape.elementCount();
    return shape;
}

PartialShape variableShape(const ShapeContext& c) {
    const Output input = c.node().inputs[0];
    if (input.dtype() != DType::Resource)
        return c.input(0);
    if (c.isRunning())
        return c.value(0)->resourceAs<VariableCell>().read().shape();
    return declaredShape(input);
}

Ints flatIndices(const Tensor& indices, const Shape& limits) {
    const Ints numbers = indices.toInts();
    // A tensor holds the positions, so that too many of them are refused like any large result.
    Tensor flat = Tensor::zeros(DType::Int64, indices.shape().slice(0, indices.rank() - 1));
    auto next = numbers.begin();
    for (std::int64_t& position : flat.mutableValues<std::int64_t>()) {
        for (int axis = 0; axis < limits.rank(); ++axis, ++next) {
            require(0 <= *next && *next < limits[axis],
                    "Index {} on axis {} does not index into shape {}.", *next, axis, limits);
            position = position * limits[axis] + *next;
        }
    }
    return flat.toInts();
}

PartialShape selectedShape(const PartialShape& whole, const PartialShape& indices) {
    const std::int64_t depth = indices.withRankAtLeast(1).dim(-1);
    if (depth == unknownSize || !whole.hasRank())
        return {};
    require(depth <= whole.rank(), "Tuples of {} indices are too long for shape {}.", depth, whole);
    return withoutAxis(indices, -1).concatenated(whole.from(static_cast<int>(depth)));
}

Outputs allUpstream(const GradientContext& c) {
    Outputs gradients;
    for (int index = 0; index < c.node().outputCount(); ++index)
        gradients.push_back(c.upstream(index));
    return gradients;
}

Output sizesOf(const GradientContext& c, Output x, DType dtype) {
    if (x.dtype() != DType::Resource)
        return compose::shapeOf(c.builder(), x, dtype);
    const PartialShape shape = declaredShape(x);
    return shape.isFullyKnown() ? c.builder().constant(Tensor::fromInts(shape.dims(), dtype))
                                : c.op("VariableShape", {x}, {{"out_type", dtype}});
}

} // namespace flowstep::array
