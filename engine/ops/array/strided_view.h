#pragma once

#include "engine/tensor/tensor.h"

// Moving elements about, whatever their dtype.
namespace flowstep {

/// Where the elements of a box lie in a flat buffer. A stride may be 0, to repeat, or negative.
struct View {
    /// All of a row-major tensor.
    static View of(const Shape& shape);

    /// Keeps `count` indices of one axis, from `start` on.
    View narrowed(int axis, std::int64_t start, std::int64_t count, std::int64_t step = 1) const;
    /// Axis i of the result is axis `order[i]` of this.
    View permuted(std::span<const std::int64_t> order) const;

    Shape shape;
    Dims strides;
    std::int64_t offset = 0;
};

/// Copies between views of one shape. Fails if either reaches outside its tensor.
void copyView(const Tensor& source, const View& from, Tensor& target, const View& to);
/// Writes all of `source`, in its own order, to the view.
void paste(const Tensor& source, Tensor& target, const View& to);
/// What the view shows, in a buffer of its own and in any shape of that many elements.
Tensor copyOf(const Tensor& source, const View& view, const Shape& shape);
/// The same, but an alias if the view shows all of `source` in order.
Tensor aliasOrCopyOf(const Tensor& source, const View& view, const Shape& shape);

/// Takes the given indices of one axis. Fails on an index that it lacks.
Tensor takeAlong(const Tensor& source, int axis, std::span<const std::int64_t> indices);
Tensor filledWith(const Tensor& element, const Shape& shape);
/// A copy, repeated along the axes that are missing or of size 1.
Tensor broadcastTo(const Tensor& source, const Shape& shape);
/// One element, in a form that can be compared and hashed whatever its dtype.
std::string bytesAt(const Tensor& tensor, std::int64_t index);

} // namespace flowstep
