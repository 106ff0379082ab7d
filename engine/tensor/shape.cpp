#include "engine/tensor/shape.h"

#include <algorithm>

namespace flowstep {

std::int64_t Shape::elementCount() const {
    std::int64_t count = 1;
    for (const std::int64_t size : *this) {
        require(size >= 0, "A shape cannot have the negative size {}.", size);
        require(!__builtin_mul_overflow(count, size, &count), "Shape {} has too many elements.",
                *this);
    }
    return count;
}

Shape Shape::concatenated(const Shape& tail) const {
    Shape joined = *this;
    joined.insert(joined.end(), tail.begin(), tail.end());
    return joined;
}

PartialShape PartialShape::ofRank(std::int64_t rank) {
    require(0 <= rank && rank <= maxRank, "A shape cannot have {} axes.", rank);
    return Dims(rank, unknownSize);
}

std::int64_t PartialShape::dim(int axis) const {
    return hasRank() ? dims()[normalizeAxis(axis, rank())] : unknownSize;
}

bool PartialShape::isFullyKnown() const {
    return hasRank() && std::ranges::find(dims(), unknownSize) == dims().end();
}

std::int64_t PartialShape::elementCount() const {
    return isFullyKnown() ? toShape().elementCount() : unknownSize;
}

Shape PartialShape::toShape() const {
    require(isFullyKnown(), "Shape {} must be fully known.", *this);
    return dims();
}

bool PartialShape::isCompatibleWith(const PartialShape& other) const {
    return !hasRank() || !other.hasRank() ||
           std::ranges::equal(dims(), other.dims(), [](std::int64_t a, std::int64_t b) {
               return a == b || a == unknownSize || b == unknownSize;
           });
}

PartialShape PartialShape::merged(const PartialShape& other) const {
    require(isCompatibleWith(other), "Shapes {} and {} are incompatible.", *this, other);
    if (!hasRank() || !other.hasRank())
        return hasRank() ? *this : other;
    Dims result = dims();
    std::ranges::transform(result, other.dims(), result.begin(), mergeSizes);
    return result;
}

PartialShape PartialShape::relaxed(const PartialShape& other) const {
    if (!hasRank() || rank() != other.rank())
        return {};
    Dims result = dims();
    std::ranges::transform(result, other.dims(), result.begin(),
                           [](std::int64_t a, std::int64_t b) { return a == b ? a : unknownSize; });
    return result;
}

PartialShape PartialShape::withRank(std::int64_t wanted) const {
    if (!hasRank())
        return ofRank(wanted);
    require(rank() == wanted, "Shape {} has rank {}, where rank {} is needed.", *this, rank(),
            wanted);
    return *this;
}

PartialShape PartialShape::withRankAtLeast(int wanted) const {
    require(!hasRank() || rank() >= wanted, "Shape {} has rank {}, where at least {} is needed.",
            *this, rank(), wanted);
    return *this;
}

PartialShape PartialShape::slice(int first, int last) const {
    if (!hasRank())
        return {};
    require(0 <= first && first <= last && last <= rank(), "Shape {} has too few axes.", *this);
    return Dims(dims().begin() + first, dims().begin() + last);
}

PartialShape PartialShape::concatenated(const PartialShape& tail) const {
    if (!hasRank() || !tail.hasRank())
        return {};
    return Shape(dims()).concatenated(tail.dims());
}

std::int64_t mergeSizes(std::int64_t a, std::int64_t b) {
    require(a == b || a == unknownSize || b == unknownSize, "Sizes {} and {} must be equal.", a, b);
    return a == unknownSize ? b : a;
}

int normalizeAxis(std::int64_t axis, int rank) {
    require(-rank <= axis && axis < rank, "Axis {} does not exist in a tensor of rank {}.", axis,
            rank);
    return static_cast<int>(axis < 0 ? axis + rank : axis);
}

PartialShape broadcastShapes(const PartialShape& a, const PartialShape& b) {
    if (!a.hasRank() || !b.hasRank())
        return {};
    const int rank = std::max(a.rank(), b.rank());
    Dims result(rank);
    for (int back = 1; back <= rank; ++back) {
        const std::int64_t x = back <= a.rank() ? a.dim(-back) : 1;
        const std::int64_t y = back <= b.rank() ? b.dim(-back) : 1;
        const bool stretches = x == 1 || y == 1;
        require(stretches || x == y || x == unknownSize || y == unknownSize,
                "Incompatible shapes: {} and {} cannot be broadcast together.", a, b);
        result[rank - back] = stretches ? x * y : mergeSizes(x, y);
    }
    return result;
}

std::string toString(const Shape& shape) {
    return toString(PartialShape(shape));
}

std::string toString(const PartialShape& shape) {
    if (!shape.hasRank())
        return "<unknown>";
    std::string text = "[";
    for (const std::int64_t size : shape.dims()) {
        if (text.size() > 1)
            text += ", ";
        text += size == unknownSize ? "?" : std::to_string(size);
    }
    return text + "]";
}

} // namespace flowstep
