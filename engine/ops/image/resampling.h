#pragma once

#include "engine/tensor/tensor.h"

// Resizing, one axis at a time.
namespace flowstep {

enum class ResizeMethod : std::uint8_t { Bilinear, Nearest, Bicubic, Area };

struct Tap {
    std::int64_t index = 0;
    float weight = 0;
};
/// The old pixels that make a new one. Their weights add up to 1.
using Blend = absl::InlinedVector<Tap, 4>;
using Blends = std::vector<Blend>;

struct ResizeGrid {
    bool alignsCorners = false;
    bool hasHalfPixelCenters = false;
};

Blend linearBlend(float position);
Blends blendsFor(ResizeMethod method, std::int64_t oldSize, std::int64_t newSize, ResizeGrid grid);
/// Resizes one axis of a float32 tensor.
Tensor blendAlong(const Tensor& images, int axis, const Blends& blends);
/// Sends float32 or float64 gradients of the new pixels back to the old.
Tensor spreadAlong(const Tensor& gradients, int axis, const Blends& blends, std::int64_t oldSize);

} // namespace flowstep
