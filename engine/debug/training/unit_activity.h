#pragma once

#include "engine/debug/training/training_plan.h"

namespace flowstep::checks {

/// Which units of a layer pass no gradient: a ReLU that is 0, or a sigmoid or tanh that is stuck at
/// one end.
class UnitActivity {
public:
    /// Takes the input of the activation in one iteration.
    void observe(const Layer& layer, const Tensor& input);

    int unitCount() const { return static_cast<int>(m_units.size()); }
    /// The units that were stuck for every example of at least the last so many samples and rows.
    int stuckCount(int samples, std::int64_t rows) const;
    /// Of the units, by enough of the latest examples to tell.
    double deadShare() const;
    /// Of the elements in the last sample.
    double saturatedShare() const { return m_saturatedShare; }
    /// Of the last sample.
    double greatestInput() const { return m_greatestInput; }
    double leastInput() const { return m_leastInput; }

private:
    struct Unit {
        int stuckSamples = 0;
        std::int64_t stuckRows = 0;
    };

    std::vector<Unit> m_units;
    std::int64_t m_rowCount = 0;
    double m_saturatedShare = 0;
    double m_leastInput = 0;
    double m_greatestInput = 0;
};

bool isRelu(const Node& activation);

} // namespace flowstep::checks
