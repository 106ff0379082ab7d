#include "engine/debug/training/training.h"

#include <cmath>

namespace flowstep::checks {

void LossRecord::add(std::int64_t iteration, double loss) {
    constexpr double farAbove = 100;
    if (!std::isfinite(loss))
        return;
    if (!first || loss <= last) {
        risesSince = iteration;
        risesFrom = std::abs(loss);
    }
    if (!first)
        first = doubledTo = std::abs(loss);
    if (loss > 2 * doubledTo) {
        ++doublings;
        doubledTo = loss;
    }
    last = loss;
    lastIteration = iteration;
    // The first loss may be tiny by chance, so the loss must be large by itself too.
    if (loss < farAbove * std::max(*first, 1.0))
        highSince = 0;
    else if (highSince == 0)
        highSince = iteration;
}

const Node* Training::mostGrown() const {
    constexpr double leastFactor = 5;
    // A bias starts at 0, so its growth is measured against a small norm.
    constexpr double smallNorm = 1;
    const Node* most = nullptr;
    double greatest = leastFactor;
    for (const auto& [variable, record] : weights) {
        const double factor = record.norm / std::max(record.firstNorm, smallNorm);
        if (factor > greatest) {
            most = variable;
            greatest = factor;
        }
    }
    return most;
}

int Training::deadCount(const Layer& layer) const {
    constexpr int enoughSamples = 10;
    constexpr int enoughRows = 40;
    const auto found = units.find(layer.weights);
    return found != units.end() ? found->second.stuckCount(enoughSamples, enoughRows) : 0;
}

bool Training::isDead(const Layer& layer) const {
    const int count = deadCount(layer);
    if (count == 0)
        return false;
    const UnitActivity& activity = units.at(layer.weights);
    // A ReLU whose input is all 0 has only been given nothing. A sigmoid at the end of a net may
    // rightly be sure of itself.
    const bool isFault =
        isRelu(*layer.activation) ? activity.leastInput() < 0 : layer.layersAbove > 0;
    return isFault && count * 10 >= activity.unitCount() * 9;
}

} // namespace flowstep::checks
