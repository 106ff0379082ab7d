#pragma once

#include "engine/tensor/tensor.h"

#include <QString>

namespace flowstep {

/// Of the finite elements, unless it says otherwise.
struct TensorStatistics {
    TensorStatistics() = default;
    /// Has no bins for a tensor that is not of real numbers.
    explicit TensorStatistics(const Tensor& tensor);

    QString text() const;

    double least = 0;
    double most = 0;
    double mean = 0;
    double deviation = 0;
    std::int64_t nonFinite = 0;
    std::vector<std::int64_t> bins;
};

bool isReal(DType dtype);

/// In float64. Both must be real, and of one shape.
Tensor differenceOf(const Tensor& now, const Tensor& before);

} // namespace flowstep
