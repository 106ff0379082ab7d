#pragma once

#include "engine/tensor/dtype.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace flowstep {

/// The lowest and the highest finite value of a dtype. Those of the 64-bit integers are rounded.
struct Limits {
    double clamped(double value) const { return std::clamp(value, lowest, highest); }

    double lowest;
    double highest;
};

inline Limits limitsOf(DType dtype) {
    if (isInteger(dtype)) {
        const int bits = static_cast<int>(byteWidth(dtype)) * 8 - (isUnsigned(dtype) ? 0 : 1);
        const double span = std::ldexp(1, bits);
        return {isUnsigned(dtype) ? 0 : -span, span - 1};
    }
    if (!isFloating(dtype))
        fail(ErrorCode::Type, "{} has no lowest and highest value.", dtype);
    const double highest = dtype == DType::Float16   ? 65504
                           : dtype == DType::Float32 ? std::numeric_limits<float>::max()
                                                     : std::numeric_limits<double>::max();
    return {-highest, highest};
}

} // namespace flowstep
