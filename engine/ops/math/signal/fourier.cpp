#include "engine/ops/math/signal/fourier.h"

#include <algorithm>
#include <bit>
#include <numbers>

namespace flowstep {

FourierTransform::FourierTransform(std::size_t length) {
    const std::size_t size = std::has_single_bit(length) ? length : std::bit_ceil(2 * length);
    for (std::size_t index = 0; index < size / 2; ++index)
        m_roots.push_back(std::polar(1.0, -2 * std::numbers::pi * index / size));
    if (size == length)
        return;
    m_chirpSpectrum.resize(size);
    for (std::size_t index = 0; index < length; ++index) {
        m_chirp.push_back(
            std::polar(1.0, -std::numbers::pi * (index * index % (2 * length)) / length));
        m_chirpSpectrum[index] = m_chirpSpectrum[(size - index) % size] = std::conj(m_chirp[index]);
    }
    transformPowerOfTwo(m_chirpSpectrum);
}

void FourierTransform::transformPowerOfTwo(std::span<Complex128> values) const {
    const std::size_t size = values.size();
    for (std::size_t index = 1, mirrored = 0; index < size; ++index) {
        std::size_t bit = size / 2;
        for (; (mirrored & bit) != 0; bit /= 2)
            mirrored ^= bit;
        mirrored ^= bit;
        if (index < mirrored)
            std::swap(values[index], values[mirrored]);
    }
    for (std::size_t half = 1; half < size; half *= 2)
        for (std::size_t start = 0; start < size; start += 2 * half)
            for (std::size_t index = start; index < start + half; ++index) {
                const Complex128 odd =
                    values[index + half] * m_roots[(index - start) * (size / 2 / half)];
                values[index + half] = values[index] - odd;
                values[index] += odd;
            }
}

void FourierTransform::forward(std::span<Complex128> values) {
    if (m_chirp.empty())
        return transformPowerOfTwo(values);
    m_padded.assign(m_chirpSpectrum.size(), 0);
    std::ranges::transform(values, m_chirp, m_padded.begin(), std::multiplies());
    transformPowerOfTwo(m_padded);
    for (std::size_t index = 0; index < m_padded.size(); ++index)
        m_padded[index] = std::conj(m_padded[index] * m_chirpSpectrum[index]);
    transformPowerOfTwo(m_padded);
    for (std::size_t index = 0; index < values.size(); ++index)
        values[index] =
            std::conj(m_padded[index]) * m_chirp[index] / static_cast<double>(m_padded.size());
}

void FourierTransform::inverse(std::span<Complex128> values) {
    for (Complex128& value : values)
        value = std::conj(value);
    forward(values);
    for (Complex128& value : values)
        value = std::conj(value) / static_cast<double>(values.size());
}

} // namespace flowstep
