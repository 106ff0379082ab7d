#pragma once

#include "engine/graph/kernel_context.h"
#include "engine/tensor/philox.h"

#include <array>
#include <cmath>
#include <numbers>

// How TensorFlow's random ops turn Philox words into numbers.
namespace flowstep {

/// An op sets this many blocks aside for each value, however few it goes on to read.
inline constexpr std::uint64_t blocksPerValue = 256;

/// The stream that two whole numbers stand for.
Philox streamOfSeed(const Tensor& seed);
/// The stream that the inputs of a stateless op name: by a seed, or by a key and a counter.
Philox statelessStream(const KernelContext& context);

/// The part of the op's stream that belongs to this call.
inline Philox reserveValues(const KernelContext& context, std::int64_t count) {
    return context.node().role() == OpRole::Random
               ? context.session().randomStream().reserve(blocksPerValue * count)
               : statelessStream(context);
}

inline Philox skipped(Philox stream, std::uint64_t blocks) {
    stream.reserve(blocks);
    return stream;
}

/// In [0, 1).
template <class T>
T drawUniform(Philox& stream) {
    const std::uint64_t word = stream.nextWord();
    if constexpr (std::is_same_v<T, double>)
        return static_cast<double>((word & 0xFFFFF) << 32 | stream.nextWord()) * 0x1p-52;
    else if constexpr (std::is_same_v<T, float>)
        return static_cast<float>(word & 0x7FFFFF) * 0x1p-23F;
    else
        return static_cast<T>(static_cast<float>(word & 0x3FF) * 0x1p-10F);
}

/// By the Box-Muller transform.
template <class T>
std::array<T, 2> drawNormalPair(Philox& stream) {
    const T radius = std::sqrt(-2 * std::log(std::max(drawUniform<T>(stream), T(1e-7))));
    const auto angle = static_cast<T>(2 * std::numbers::pi * drawUniform<T>(stream));
    return {radius * std::sin(angle), radius * std::cos(angle)};
}

} // namespace flowstep
