#pragma once

#include "engine/tensor/tensor.h"

#include <algorithm>

namespace flowstep {

/// A rectangle as the image ops take it: a row of four numbers.
struct Box {
    static Box at(const Tensor& boxes, std::int64_t row) {
        const auto numbers = boxes.values<float>().subspan(4 * row);
        return {numbers[0], numbers[1], numbers[2], numbers[3]};
    }

    /// With the corners swapped where they were given the other way round.
    Box upright() const {
        return {std::min(top, bottom), std::min(left, right), std::max(top, bottom),
                std::max(left, right)};
    }
    Box overlap(const Box& other) const {
        return {std::max(top, other.top), std::max(left, other.left),
                std::min(bottom, other.bottom), std::min(right, other.right)};
    }
    float area() const { return std::max(bottom - top, 0.0F) * std::max(right - left, 0.0F); }

    float top = 0;
    float left = 0;
    float bottom = 0;
    float right = 0;
};

} // namespace flowstep
