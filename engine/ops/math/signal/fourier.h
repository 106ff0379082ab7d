#pragma once

#include "engine/tensor/dispatch.h"

#include <span>
#include <vector>

namespace flowstep {

/// The discrete Fourier transform of one length, which may be any above 0.
class FourierTransform {
public:
    explicit FourierTransform(std::size_t length);

    void forward(std::span<Complex128> values);
    void inverse(std::span<Complex128> values);

private:
    /// For as many values as `m_roots` has twice.
    void transformPowerOfTwo(std::span<Complex128> values) const;

    std::vector<Complex128> m_roots;
    // Any length but a power of two becomes a convolution with a chirp, as Bluestein showed.
    std::vector<Complex128> m_chirp;
    std::vector<Complex128> m_chirpSpectrum;
    std::vector<Complex128> m_padded;
};

} // namespace flowstep
