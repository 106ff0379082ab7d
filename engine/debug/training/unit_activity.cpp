#include "engine/debug/training/unit_activity.h"

#include "engine/tensor/parallel.h"

#include <algorithm>
#include <cmath>

namespace flowstep::checks {
namespace {

/// For rows in which the units lie side by side, as they nearly always do.
FLOWSTEP_VECTORISED void widenRanges(const float* rows, std::int64_t rowCount, std::int64_t count,
                                     float* least, float* greatest) {
    for (; rowCount > 0; --rowCount, rows += count) {
        for (std::int64_t unit = 0; unit < count; ++unit) {
            const float value = rows[unit];
            const float low = least[unit];
            const float high = greatest[unit];
            least[unit] = value < low ? value : low;
            greatest[unit] = value > high ? value : high;
        }
    }
}

} // namespace

bool isRelu(const Node& activation) {
    return !hasType(activation, {"Sigmoid", "Tanh"});
}

void UnitActivity::observe(const Layer& layer, const Tensor& input) {
    if (input.rank() < 2 || input.size() == 0 || !isFloating(input.dtype()))
        return;
    const Tensor reals = input.cast(DType::Float32);
    const float* next = reals.values<float>().data();
    const int axis = normalizeAxis(layer.unitAxis, input.rank());
    const std::int64_t count = input.dim(axis);
    const std::int64_t inner = input.shape().from(axis + 1).elementCount();
    const std::int64_t rows = input.size() / count;
    // Past this, a sigmoid or a tanh is within a hundredth of its end.
    const float limit = layer.activation->type() == "Tanh" ? 2.65F : 4.6F;

    std::vector<float> least(count, HUGE_VALF);
    std::vector<float> greatest(count, -HUGE_VALF);
    if (inner == 1)
        widenRanges(next, rows, count, least.data(), greatest.data());
    for (std::int64_t row = 0; inner > 1 && row < rows; ++row) {
        const float* const first = next + row / inner * count * inner + row % inner;
        for (std::int64_t unit = 0; unit < count; ++unit) {
            least[unit] = std::min(least[unit], first[unit * inner]);
            greatest[unit] = std::max(greatest[unit], first[unit * inner]);
        }
    }
    m_units.resize(count);
    const bool clips = isRelu(*layer.activation);
    for (std::int64_t unit = 0; unit < count; ++unit) {
        const bool isStuck =
            least[unit] <= greatest[unit] &&
            (clips ? greatest[unit] <= 0 : greatest[unit] < -limit || least[unit] > limit);
        Unit& known = m_units[unit];
        known = isStuck ? Unit{known.stuckSamples + 1, known.stuckRows + rows} : Unit();
    }
    m_rowCount += rows;
    m_leastInput = std::ranges::min(least);
    m_greatestInput = std::ranges::max(greatest);
    if (!clips)
        m_saturatedShare =
            static_cast<double>(std::ranges::count_if(
                reals.values<float>(), [&](float x) { return std::abs(x) > limit; })) /
            static_cast<double>(input.size());
}

int UnitActivity::stuckCount(int samples, std::int64_t rows) const {
    return static_cast<int>(std::ranges::count_if(m_units, [&](const Unit& unit) {
        return unit.stuckSamples >= samples && unit.stuckRows >= rows;
    }));
}

double UnitActivity::deadShare() const {
    constexpr std::int64_t enoughRows = 32;
    return m_units.empty() ? 0
                           : 1.0 * stuckCount(1, std::min(m_rowCount, enoughRows)) / unitCount();
}

} // namespace flowstep::checks
