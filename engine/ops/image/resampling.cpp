#include "engine/ops/image/resampling.h"

#include "engine/tensor/dispatch.h"

#include <algorithm>
#include <cmath>

namespace flowstep {
namespace {

std::int64_t floorOf(float position) {
    return static_cast<std::int64_t>(std::floor(position));
}

/// Keys's cubic convolution. TensorFlow rounds the position to 1024ths, and with half-pixel centres
/// it takes a softer curve and leaves out what lies beyond the edge.
Blend cubicBlend(float position, std::int64_t size, bool hasHalfPixelCenters) {
    constexpr float steps = 1024;
    const float a = hasHalfPixelCenters ? -0.5F : -0.75F;
    const std::int64_t before = floorOf(position);
    const float fraction = std::rint((position - static_cast<float>(before)) * steps) / steps;
    Blend blend;
    float total = 0;
    for (int offset = -1; offset <= 2; ++offset) {
        if (hasHalfPixelCenters && (before + offset < 0 || before + offset >= size))
            continue;
        const float x = std::abs(static_cast<float>(offset) - fraction);
        blend.push_back({before + offset, x <= 1 ? ((a + 2) * x - (a + 3)) * x * x + 1
                                                 : ((a * x - 5 * a) * x + 8 * a) * x - 4 * a});
        total += blend.back().weight;
    }
    for (Tap& tap : blend)
        tap.weight /= total;
    return blend;
}

Blend areaBlend(float start, float end) {
    if (end <= start)
        return {{floorOf(start), 1}};
    Blend blend;
    for (std::int64_t index = floorOf(start); static_cast<float>(index) < end; ++index) {
        const auto edge = static_cast<float>(index);
        blend.push_back({index, (std::min(end, edge + 1) - std::max(start, edge)) / (end - start)});
    }
    return blend;
}

Shape resized(Shape shape, int axis, std::int64_t size) {
    shape[axis] = size;
    return shape;
}

} // namespace

Blend linearBlend(float position) {
    const std::int64_t before = floorOf(position);
    const float fraction = position - static_cast<float>(before);
    return {{before, 1 - fraction}, {before + (fraction > 0 ? 1 : 0), fraction}};
}

Blends blendsFor(ResizeMethod method, std::int64_t oldSize, std::int64_t newSize, ResizeGrid grid) {
    const int ends = grid.alignsCorners && newSize > 1 ? 1 : 0;
    const float scale = static_cast<float>(oldSize - ends) / static_cast<float>(newSize - ends);
    const float shift = grid.hasHalfPixelCenters ? 0.5F : 0;
    Blends blends(newSize);
    for (std::int64_t pixel = 0; Blend & blend : blends) {
        const float position = (static_cast<float>(pixel++) + shift) * scale;
        if (method == ResizeMethod::Nearest)
            blend = {{grid.alignsCorners ? std::lround(position) : floorOf(position), 1}};
        else if (method == ResizeMethod::Bilinear)
            blend = linearBlend(position - shift);
        else if (method == ResizeMethod::Bicubic)
            blend = cubicBlend(position - shift, oldSize, grid.hasHalfPixelCenters);
        else
            blend = areaBlend(position, static_cast<float>(pixel) * scale);
        for (Tap& tap : blend)
            tap.index = std::clamp<std::int64_t>(tap.index, 0, oldSize - 1);
    }
    return blends;
}

Tensor blendAlong(const Tensor& images, int axis, const Blends& blends) {
    Tensor result(DType::Float32, resized(images.shape(), axis, std::ssize(blends)));
    const std::int64_t width = images.shape().from(axis + 1).elementCount();
    float* out = result.mutableValues<float>().data();
    for (std::int64_t block = 0; block < images.size(); block += images.dim(axis) * width) {
        const float* in = images.values<float>().data() + block;
        for (const Blend& blend : blends) {
            // Blending differences keeps an even area exact, so that 255 is not cut down to 254.
            const float* first = in + blend[0].index * width;
            for (std::int64_t index = 0; index < width; ++index)
                out[index] = first[index];
            for (const Tap& tap : std::span(blend).subspan(1))
                for (std::int64_t index = 0; index < width; ++index)
                    out[index] += (in[tap.index * width + index] - first[index]) * tap.weight;
            out += width;
        }
    }
    return result;
}

Tensor spreadAlong(const Tensor& gradients, int axis, const Blends& blends, std::int64_t oldSize) {
    Tensor sums = Tensor::zeros(gradients.dtype(), resized(gradients.shape(), axis, oldSize));
    const std::int64_t width = sums.shape().from(axis + 1).elementCount();
    dispatch(FloatTypes{}, sums.dtype(), [&]<class T>() {
        const T* in = gradients.values<T>().data();
        for (std::int64_t block = 0; block < sums.size(); block += oldSize * width) {
            T* out = sums.mutableValues<T>().data() + block;
            for (const Blend& blend : blends) {
                for (const Tap& tap : blend)
                    for (std::int64_t index = 0; index < width; ++index)
                        out[tap.index * width + index] += in[index] * tap.weight;
                in += width;
            }
        }
    });
    return sums;
}

} // namespace flowstep
