#pragma once

#include <algorithm>
#include <cmath>

namespace flowstep {

/// The quotient of two polynomials by which TensorFlow approximates it. A loop of these vectorises,
/// and unlike a library's form it gives the same digits in every build.
inline float fastTanh(float number) {
    constexpr float saturated = 7.90531110763549805F;
    constexpr float linear = 0.0004F;
    const float x = std::min(std::max(number, -saturated), saturated);
    const auto polynomial = [square = x * x](float highest, auto... others) {
        ((highest = highest * square + others), ...);
        return highest;
    };
    const float above =
        x * polynomial(-2.76076847742355e-16F, 2.00018790482477e-13F, -8.60467152213735e-11F,
                       5.12229709037114e-08F, 1.48572235717979e-05F, 6.37261928875436e-04F,
                       4.89352455891786e-03F);
    const float below = polynomial(1.19825839466702e-06F, 1.18534705686654e-04F,
                                   2.26843463243900e-03F, 4.89352518554385e-03F);
    return std::abs(x) < linear ? x : above / below;
}

} // namespace flowstep
