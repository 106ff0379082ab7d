#pragma once

#include "engine/graph/shape_context.h"
#include "engine/tensor/dispatch.h"
#include "engine/tensor/tensor.h"

#include <limits>

// The ways to fold many elements into one, shared by reductions, running totals and segments.
namespace flowstep {

struct Summing {
    using Types = NumberTypes;
    template <class T>
    static constexpr T start = T(0);
    template <class T>
    static T join(T a, T b) {
        return a + b;
    }
};

struct Multiplying {
    using Types = NumberTypes;
    template <class T>
    static constexpr T start = T(1);
    template <class T>
    static T join(T a, T b) {
        return a * b;
    }
};

struct KeepingLargest {
    using Types = TypeList<float, double, std::int32_t, std::int64_t, std::uint64_t, bool>;
    template <class T>
    static constexpr T start = std::is_floating_point_v<T> ? T(-std::numeric_limits<T>::infinity())
                                                           : std::numeric_limits<T>::lowest();
    template <class T>
    static T join(T a, T b) {
        return b > a ? b : a;
    }
};

struct KeepingSmallest {
    using Types = KeepingLargest::Types;
    template <class T>
    static constexpr T start = std::is_floating_point_v<T> ? std::numeric_limits<T>::infinity()
                                                           : std::numeric_limits<T>::max();
    template <class T>
    static T join(T a, T b) {
        return b < a ? b : a;
    }
};

/// The tensor in the type that the reducer computes in. One that compares keeps uint64, whose upper
/// half would otherwise count as negative.
template <class Reducer>
Tensor widenedFor(const Tensor& x) {
    const bool compares = std::is_same_v<typename Reducer::Types, KeepingLargest::Types>;
    return compares && x.dtype() == DType::UInt64 ? x : x.cast(computeType(x.dtype()));
}

/// Joins a row into a row of totals.
template <class Reducer, class T>
void joinRow(T* totals, const T* row, std::int64_t count) {
#pragma omp simd
    for (std::int64_t i = 0; i < count; ++i)
        totals[i] = Reducer::join(totals[i], row[i]);
}

/// The scalar input that tells how many groups there are.
inline std::int64_t groupCount(const ShapeContext& c, int index) {
    c.input(index).withRank(0);
    const auto count = c.value(index);
    require(!count || count->toInt() >= 0, "The number of groups cannot be negative.");
    return count ? count->toInt() : unknownSize;
}

/// A shape seen as three axes: all before those from `first` to `last`, those, and all after.
struct AxisSplit {
    AxisSplit(const Shape& shape, int first, int last)
        : outer(shape.slice(0, first).elementCount()),
          length(shape.slice(first, last + 1).elementCount()),
          inner(shape.from(last + 1).elementCount()) {}

    std::int64_t outer;
    std::int64_t length;
    std::int64_t inner;
};

} // namespace flowstep
