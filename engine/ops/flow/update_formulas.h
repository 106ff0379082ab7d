#pragma once

#include <array>
#include <cstdint>

namespace flowstep {

enum class UpdateFormula : std::uint8_t {
    GradientDescent,
    ProximalGradientDescent,
    Momentum,
    Adagrad,
    ProximalAdagrad,
    Adadelta,
    RmsProp,
    CenteredRmsProp,
    Adam,
    Ftrl,
    FtrlWithShrinkage,
};

/// A slice of a variable, with all that an optimizer needs to move it.
template <class T>
struct UpdateSlice {
    std::array<T*, 4>
        state{}; ///< The variable and then its slots, in the order of the op's inputs.
    const T* gradient = nullptr;
    std::int64_t count = 0;
    std::array<T, 6> settings{}; ///< The op's scalar inputs, in order.
    bool usesNesterov = false;
    bool updatesSlots = true;
    bool isRow = false; ///< Whether the gradient is for some rows only.
};

/// For Eigen::half, float and double. Each step is rounded to T, so half precision overflows where
/// it does in TensorFlow.
template <class T>
void applyFormula(UpdateFormula formula, const UpdateSlice<T>& slice);

} // namespace flowstep
