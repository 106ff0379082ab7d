#pragma once

#include "engine/tensor/statistics.h"

#include <QString>

#include <optional>

namespace flowstep {

/// What the Value pane tells of a whole tensor. It is of the finite elements, unless it says
/// otherwise.
struct TensorStatistics {
    TensorStatistics() = default;
    /// Has no bins for a tensor that is not of real numbers.
    explicit TensorStatistics(const Tensor& tensor);

    QString text() const;

    double least = 0;
    double most = 0;
    double mean = 0;
    double deviation = 0;
    std::int64_t zeros = 0;
    std::int64_t nans = 0;
    std::int64_t infinities = 0;
    std::vector<std::int64_t> bins;
    // The offset of the first such element.
    std::optional<std::int64_t> leastAt;
    std::optional<std::int64_t> mostAt;
    std::optional<std::int64_t> nanAt;
    std::optional<std::int64_t> infinityAt;
};

/// Whether both are real, and of one shape.
bool areComparable(const Tensor& one, const Tensor& other);
/// In float64. It is 0 where both are the same, even if that is a NaN or an infinity.
Tensor differenceOf(const Tensor& now, const Tensor& before);

} // namespace flowstep
