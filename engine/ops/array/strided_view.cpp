#include "engine/ops/array/strided_view.h"

#include <algorithm>
#include <array>

namespace flowstep {
namespace {

/// One axis of a copy.
struct Run {
    std::int64_t count = 1;
    std::int64_t fromStep = 1;
    std::int64_t toStep = 1;
};

using RunCopier = void (*)(const void* source, std::int64_t from, void* target, std::int64_t to,
                           Run run);

template <class T>
void copyRun(const void* source, std::int64_t from, void* target, std::int64_t to, Run run) {
    const T* in = static_cast<const T*>(source) + from;
    T* out = static_cast<T*>(target) + to;
    if (run.fromStep == 1 && run.toStep == 1 && run.count > 4)
        std::copy_n(in, run.count, out);
    else
        for (std::int64_t index = 0; index < run.count; ++index)
            out[index * run.toStep] = in[index * run.fromStep];
}

RunCopier runCopierFor(DType dtype) {
    switch (byteWidth(dtype)) {
    case 1:
        return copyRun<std::byte>;
    case 2:
        return copyRun<std::array<std::byte, 2>>;
    case 4:
        return copyRun<std::array<std::byte, 4>>;
    case 8:
        return copyRun<std::array<std::byte, 8>>;
    case 16:
        return copyRun<std::array<std::byte, 16>>;
    default:
        return isHandle(dtype) ? copyRun<std::shared_ptr<Resource>> : copyRun<std::string>;
    }
}

void requireInside(const View& view, const Tensor& tensor) {
    std::int64_t lowest = view.offset;
    std::int64_t highest = view.offset;
    for (int axis = 0; axis < view.shape.rank(); ++axis) {
        const std::int64_t reach = (view.shape[axis] - 1) * view.strides[axis];
        (reach < 0 ? lowest : highest) += reach;
    }
    require(lowest >= 0 && highest < tensor.size(),
            "A part of shape {} lies outside a tensor of shape {}.", view.shape, tensor.shape());
}

using Runs = absl::InlinedVector<Run, 6>;

/// The axes, innermost first, with those joined that follow on from each other in both views.
Runs runsOf(const View& from, const View& to) {
    Runs runs;
    for (int axis = from.shape.rank() - 1; axis >= 0; --axis) {
        const Run run{from.shape[axis], from.strides[axis], to.strides[axis]};
        if (run.count == 1)
            continue;
        if (!runs.empty() && run.fromStep == runs.back().count * runs.back().fromStep &&
            run.toStep == runs.back().count * runs.back().toStep)
            runs.back().count *= run.count;
        else
            runs.push_back(run);
    }
    if (runs.empty())
        runs.emplace_back();
    return runs;
}

void copyRuns(const Tensor& source, std::int64_t from, Tensor& target, std::int64_t to,
              const Runs& runs) {
    const RunCopier copy = runCopierFor(source.dtype());
    Dims position(runs.size(), 0);
    for (std::size_t axis = 0; axis < runs.size();) {
        copy(source.buffer()->data(), from, target.buffer()->data(), to, runs[0]);
        for (axis = 1; axis < runs.size(); ++axis) {
            const std::int64_t move = ++position[axis] < runs[axis].count ? 1 : 1 - position[axis];
            from += move * runs[axis].fromStep;
            to += move * runs[axis].toStep;
            if (move == 1)
                break;
            position[axis] = 0;
        }
    }
}

} // namespace

View View::of(const Shape& shape) {
    View view{shape, Dims(shape.size(), 1)};
    for (int axis = shape.rank() - 1; axis > 0; --axis)
        view.strides[axis - 1] = view.strides[axis] * shape[axis];
    return view;
}

View View::narrowed(int axis, std::int64_t start, std::int64_t count, std::int64_t step) const {
    View view = *this;
    view.offset += start * strides[axis];
    view.shape[axis] = count;
    view.strides[axis] *= step;
    return view;
}

View View::permuted(std::span<const std::int64_t> order) const {
    View view{.offset = offset};
    for (const std::int64_t axis : order) {
        view.shape.push_back(shape[axis]);
        view.strides.push_back(strides[axis]);
    }
    return view;
}

void copyView(const Tensor& source, const View& from, Tensor& target, const View& to) {
    require(from.shape == to.shape && source.dtype() == target.dtype(),
            "{} values of shape {} cannot go into a {} part of shape {}.", source.dtype(),
            from.shape, target.dtype(), to.shape);
    if (from.shape.elementCount() == 0)
        return;
    requireInside(from, source);
    requireInside(to, target);

    // A transposition reads a cache line per element, so it goes in strips that stay cached.
    constexpr std::int64_t strip = 32;
    Runs runs = runsOf(from, to);
    const Run whole = runs[0];
    const std::int64_t width = whole.fromStep >= strip ? strip : whole.count;
    for (std::int64_t done = 0; done < whole.count; done += width) {
        runs[0].count = std::min(width, whole.count - done);
        copyRuns(source, from.offset + done * whole.fromStep, target,
                 to.offset + done * whole.toStep, runs);
    }
}

void paste(const Tensor& source, Tensor& target, const View& to) {
    const Tensor fitted = source.reshaped(to.shape);
    copyView(source.buffer() == target.buffer() ? fitted.clone() : fitted, View::of(to.shape),
             target, to);
}

Tensor copyOf(const Tensor& source, const View& view, const Shape& shape) {
    Tensor result(source.dtype(), view.shape);
    copyView(source, view, result, View::of(view.shape));
    return result.reshaped(shape);
}

Tensor aliasOrCopyOf(const Tensor& source, const View& view, const Shape& shape) {
    if (view.offset == 0 && view.shape.elementCount() == source.size()) {
        const Runs runs = runsOf(view, View::of(view.shape));
        if (runs.size() == 1 && runs[0].fromStep == 1)
            return source.reshaped(shape);
    }
    return copyOf(source, view, shape);
}

Tensor takeAlong(const Tensor& source, int axis, std::span<const std::int64_t> indices) {
    const std::int64_t limit = source.dim(axis);
    for (std::size_t position = 0; position < indices.size(); ++position)
        require(0 <= indices[position] && indices[position] < limit,
                "indices[{}] = {} is not in [0, {}).", position, indices[position], limit);
    Shape shape = source.shape();
    shape[axis] = std::ssize(indices);
    Tensor result(source.dtype(), shape);
    if (result.size() == 0)
        return result;

    const RunCopier copy = runCopierFor(source.dtype());
    const Run row{.count = shape.from(axis + 1).elementCount()};
    std::int64_t to = 0;
    for (std::int64_t block = 0; block < source.size(); block += limit * row.count) {
        for (const std::int64_t index : indices) {
            copy(source.buffer()->data(), block + index * row.count, result.buffer()->data(), to,
                 row);
            to += row.count;
        }
    }
    return result;
}

Tensor filledWith(const Tensor& element, const Shape& shape) {
    require(element.rank() == 0, "The value to fill with must be a scalar, not of shape {}.",
            element.shape());
    Tensor result(element.dtype(), shape);
    fillElements(element, 0, result, 0, result.size());
    return result;
}

Tensor broadcastTo(const Tensor& source, const Shape& shape) {
    require(broadcastShapes(source.shape(), shape) == shape, "Shape {} does not broadcast to {}.",
            source.shape(), shape);
    const View once = View::of(source.shape());
    View repeated{shape, Dims(shape.rank() - source.rank(), 0)};
    for (int axis = 0; axis < source.rank(); ++axis)
        repeated.strides.push_back(once.shape[axis] == 1 ? 0 : once.strides[axis]);
    return copyOf(source, repeated, shape);
}

std::string bytesAt(const Tensor& tensor, std::int64_t index) {
    if (tensor.dtype() == DType::String)
        return tensor.values<std::string>()[index];
    const std::size_t width = byteWidth(tensor.dtype());
    return {reinterpret_cast<const char*>(tensor.bytes().data()) + index * width, width};
}

} // namespace flowstep
