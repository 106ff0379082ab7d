#pragma once

#include "engine/tensor/tensor.h"

#include <absl/functional/function_ref.h>

namespace flowstep {

/// Walks the result of broadcasting two shapes together, in runs that are as long as possible.
class Broadcast {
public:
    /// Neighbouring elements of the result. An input either moves along or repeats one element.
    struct Run {
        std::int64_t x = 0;
        std::int64_t y = 0;
        std::int64_t result = 0;
        std::int64_t count = 0;
        bool xMoves = true;
        bool yMoves = true;
    };

    /// Fails on shapes that do not fit.
    Broadcast(const Shape& x, const Shape& y);

    const Shape& shape() const { return m_shape; }
    /// Runs may be visited on several threads at once, so `visit` must not throw.
    void forEachRun(absl::FunctionRef<void(const Run&)> visit) const;

private:
    struct Axis {
        std::int64_t size;
        std::int64_t xStride;
        std::int64_t yStride;
    };

    void addAxis(Axis axis);
    Run runAt(std::int64_t position) const;

    Shape m_shape;
    absl::InlinedVector<Axis, 4> m_axes; ///< Innermost first, with neighbours merged.
};

/// The tensor stretched to a shape that it broadcasts to; an alias if it has that shape.
Tensor stretched(const Tensor& tensor, const Shape& shape);

} // namespace flowstep
