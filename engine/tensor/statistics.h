#pragma once

#include "engine/tensor/tensor.h"

#include <memory>
#include <string>

namespace flowstep {

/// What one pass over a tensor finds. A complex number counts as its two parts, and a string as its
/// length.
struct Statistics {
    static constexpr int binCount = 12;
    static constexpr int sampleCount = 128;

    // These four are of the finite elements, and 0 if there are none.
    double least = 0;
    double greatest = 0;
    double mean = 0;
    double norm = 0;
    std::int64_t zeros = 0;
    std::int64_t nans = 0;
    std::int64_t infinities = 0;
    /// Of the bits of all numbers. It tells whether a value that was computed again is the same.
    std::uint32_t checksum = 0;
    /// A byte for each bin from `least` to `greatest`: how many elements of an even sample fall
    /// into it. It is empty unless the tensor has finite real numbers.
    std::string histogram;

    bool hasRange() const { return !histogram.empty(); }
};

/// A subnormal number counts as 0, as it does for the kernels. A handle has none.
Statistics statisticsOf(const Tensor& tensor);

/// The same, but the buffer remembers them, so that no alias is scanned again.
const std::shared_ptr<const Statistics>& cachedStatisticsOf(const Tensor& tensor);

/// Quicker than the statistics, unless those are known. It holds for all but floating dtypes.
bool isAllFinite(const Tensor& tensor);

/// Bools count as real numbers.
bool isReal(DType dtype);

/// Reads the elements at those places of a tensor of real numbers.
void gatherReals(const Tensor& tensor, std::span<const std::int64_t> places,
                 std::span<double> reals);

} // namespace flowstep
