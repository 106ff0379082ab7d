#pragma once

#include "engine/debug/training/unit_activity.h"

#include <map>

namespace flowstep {
class Session;
}

namespace flowstep::checks {

/// How one variable has fared in the iterations that were sampled.
struct WeightRecord {
    double firstNorm = 0;
    double norm = 0; ///< The last that was finite.
    double gradientNorm = 0;
    double gradientSum = 0; ///< Of the norms.
    double updateRatio = 0; ///< The size of the last update, against that of the weights.
    double movement = 0;    ///< The sum of those ratios, estimated for all iterations.
};

struct LossRecord {
    std::optional<double> first;
    double last = 0; ///< The last that was finite.
    std::int64_t lastIteration = 0;
    int doublings = 0; ///< How often it has come to twice the last value that counted here.
    double doubledTo = 0;
    /// The iteration since which it has been far above the first. 0 if it is not.
    std::int64_t highSince = 0;
    /// The last iteration in which it has not risen, and its size then.
    std::int64_t risesSince = 0;
    double risesFrom = 0;

    void add(std::int64_t iteration, double loss);
};

/// What one optimizer has done in one session.
struct Training {
    Session* session = nullptr;
    std::shared_ptr<const TrainingPlan> plan; ///< Of the last run.
    std::int64_t iterations = 0;              ///< That are over.
    std::int64_t sampledIteration = 0;
    std::int64_t sampledStep = 0;
    int sampleCount = 0;
    bool hasEnded = false;

    LossRecord loss;
    std::optional<double> rate;
    double firstRate = 0;
    std::map<const Node*, WeightRecord, OlderNode> weights;
    std::map<const Node*, UnitActivity, OlderNode> units; ///< By the weights of the layer.
    /// For each predicate of a cond, by its origin: whether it was true in any sample.
    std::map<const Node*, bool, OlderNode> flags;
    OrderedNodes fed; ///< The ops whose outputs any run has fed.

    /// The variable whose norm has grown by the greatest factor, if that is many times. Else null.
    const Node* mostGrown() const;
    /// Whether nearly all units of the layer have been stuck for long.
    bool isDead(const Layer& layer) const;
    int deadCount(const Layer& layer) const;
};

} // namespace flowstep::checks
