#include "ui/tensor/tensor_statistics.h"

#include <QCoreApplication>

#include <algorithm>
#include <cmath>

namespace flowstep {

bool isReal(DType dtype) {
    return isFloating(dtype) || isInteger(dtype) || dtype == DType::Bool;
}

TensorStatistics::TensorStatistics(const Tensor& tensor) {
    constexpr int binCount = 48;
    if (!isReal(tensor.dtype()))
        return;
    const Tensor reals = tensor.cast(DType::Float64);
    least = HUGE_VAL;
    most = -HUGE_VAL;
    double sum = 0;
    for (const double value : reals.values<double>()) {
        if (!std::isfinite(value)) {
            ++nonFinite;
            continue;
        }
        least = std::min(least, value);
        most = std::max(most, value);
        sum += value;
    }
    const auto count = static_cast<double>(tensor.size() - nonFinite);
    if (count == 0)
        return;
    mean = sum / count;
    bins.resize(binCount);
    double squares = 0;
    for (const double value : reals.values<double>()) {
        if (!std::isfinite(value))
            continue;
        squares += (value - mean) * (value - mean);
        // Halved, as the whole range may be more than a double holds.
        const double share =
            most / 2 > least / 2 ? (value / 2 - least / 2) / (most / 2 - least / 2) : 0.5;
        ++bins[std::min(static_cast<int>(share * binCount), binCount - 1)];
    }
    deviation = std::sqrt(squares / count);
}

QString TensorStatistics::text() const {
    QStringList parts;
    const auto number = [](double value) { return QString::number(value, 'g', 5); };
    if (!bins.empty())
        parts << QCoreApplication::translate("Tensor", "min %1, max %2, mean %3, deviation %4")
                     .arg(number(least), number(most), number(mean), number(deviation));
    if (nonFinite > 0)
        parts << QCoreApplication::translate("Tensor", "%1 NaN or infinite").arg(nonFinite);
    return parts.join(", ");
}

Tensor differenceOf(const Tensor& now, const Tensor& before) {
    Tensor difference = now.cast(DType::Float64).clone();
    const Tensor earlier = before.cast(DType::Float64);
    std::ranges::transform(difference.values<double>(), earlier.values<double>(),
                           difference.mutableValues<double>().begin(), std::minus());
    return difference;
}

} // namespace flowstep
