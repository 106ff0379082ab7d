#include "ui/tensor/tensor_statistics.h"

#include <QCoreApplication>
#include <QStringList>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace flowstep {
namespace {

/// Calls `visit` with each element's offset and value, and makes no copy of the tensor.
void forEachReal(const Tensor& tensor, const auto& visit) {
    constexpr std::int64_t blockSize = 4096;
    std::vector<std::int64_t> offsets;
    std::vector<double> reals(blockSize);
    for (std::int64_t start = 0; start < tensor.size(); start += blockSize) {
        offsets.resize(std::min(blockSize, tensor.size() - start));
        std::iota(offsets.begin(), offsets.end(), start);
        gatherReals(tensor, offsets, reals);
        for (std::size_t index = 0; index < offsets.size(); ++index)
            visit(offsets[index], reals[index]);
    }
}

} // namespace

TensorStatistics::TensorStatistics(const Tensor& tensor) {
    constexpr int binCount = 48;
    if (!isReal(tensor.dtype())) {
        const Statistics parts = statisticsOf(tensor);
        nans = parts.nans;
        infinities = parts.infinities;
        return;
    }
    double sum = 0;
    forEachReal(tensor, [&](std::int64_t offset, double value) {
        if (!std::isfinite(value)) {
            if (++(std::isnan(value) ? nans : infinities) == 1)
                (std::isnan(value) ? nanAt : infinityAt) = offset;
            return;
        }
        if (!leastAt || value < least)
            std::tie(least, leastAt) = std::pair(value, offset);
        if (!mostAt || value > most)
            std::tie(most, mostAt) = std::pair(value, offset);
        zeros += int{value == 0};
        sum += value;
    });
    const auto count = static_cast<double>(tensor.size() - nans - infinities);
    if (count == 0)
        return;
    mean = sum / count;
    bins.resize(binCount);
    double squares = 0;
    forEachReal(tensor, [&](std::int64_t /*offset*/, double value) {
        if (!std::isfinite(value))
            return;
        squares += (value - mean) * (value - mean);
        // Halved, as the whole range may be more than a double holds.
        const double share =
            most / 2 > least / 2 ? (value / 2 - least / 2) / (most / 2 - least / 2) : 0.5;
        ++bins[std::min(static_cast<int>(share * binCount), binCount - 1)];
    });
    deviation = std::sqrt(squares / count);
}

QString TensorStatistics::text() const {
    QStringList parts;
    const auto number = [](double value) { return QString::number(value, 'g', 5); };
    if (nans > 0)
        parts << QCoreApplication::translate("Tensor", "%1 NaN").arg(nans);
    if (infinities > 0)
        parts << QCoreApplication::translate("Tensor", "%1 infinite").arg(infinities);
    if (!bins.empty())
        parts << QCoreApplication::translate("Tensor", "min %1, max %2, mean %3, deviation %4")
                     .arg(number(least), number(most), number(mean), number(deviation));
    return parts.join(", ");
}

bool areComparable(const Tensor& one, const Tensor& other) {
    return one.hasValue() && other.hasValue() && one.shape() == other.shape() &&
           isReal(one.dtype()) && isReal(other.dtype());
}

Tensor differenceOf(const Tensor& now, const Tensor& before) {
    Tensor difference(DType::Float64, now.shape());
    const std::span reals = difference.mutableValues<double>();
    forEachReal(now, [&](std::int64_t offset, double value) { reals[offset] = value; });
    forEachReal(before, [&](std::int64_t offset, double value) {
        double& real = reals[offset];
        real = real == value || (std::isnan(real) && std::isnan(value)) ? 0 : real - value;
    });
    return difference;
}

} // namespace flowstep
