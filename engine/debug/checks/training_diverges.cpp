#include "engine/debug/checks/training_diverges.h"

#include "engine/debug/checks/check_list.h"
#include "engine/protocol/catalogue.h"
#include "engine/recording/value_text.h"
#include "engine/runtime/node_ref.h"

namespace flowstep::checks {
namespace {

/// Finds a loss that grows and does not come back. If that ends in a NaN, `FirstNanCheck` reports
/// it, with the trace. So this one gives the NaN some time to come.
class TrainingDivergesCheck final : public Check {
public:
    explicit TrainingDivergesCheck(const ProgramFacts& facts) : m_facts(facts) {}

    Findings trainingSampled(const Training& training) override {
        constexpr std::int64_t longEnough = 500;
        const LossRecord& loss = training.loss;
        // One that only hovers may yet come down, so it is judged at the end.
        const bool isHopeless = loss.doublings >= 20 && loss.last > loss.doubledTo / 100;
        return isHopeless && training.iterations - loss.highSince >= longEnough
                   ? judgeTraining(training)
                   : Findings();
    }

    Findings judgeTraining(const Training& training) override {
        const std::optional<Finding> finding = findDivergence(training, m_facts);
        // One batch may have a large loss by chance.
        return finding && training.loss.lastIteration > training.loss.highSince ? Findings{*finding}
                                                                                : Findings();
    }

private:
    const ProgramFacts& m_facts;
};

} // namespace

std::optional<Message> describeGrowth(const Training& training, const PythonNames& names) {
    const Node* grown = training.mostGrown();
    if (grown == nullptr)
        return std::nullopt;
    const WeightRecord& record = training.weights.at(grown);
    return makeMessage("training.growth", names.of(*grown), numberText(record.firstNorm, 3),
                       numberText(record.norm, 3));
}

std::optional<Message> describeRisenRate(const Training& training) {
    if (!training.rate || !(*training.rate > 3 * training.firstRate))
        return std::nullopt;
    return makeMessage("training.rate.risen", numberText(training.firstRate, 3),
                       numberText(*training.rate, 3));
}

std::optional<Finding> findDivergence(const Training& training, const ProgramFacts& facts) {
    constexpr double hugeLoss = 1e6;
    const LossRecord& loss = training.loss;
    // A loss that has risen in every iteration for most of the training need not be far up yet.
    const std::int64_t rises = loss.lastIteration - loss.risesSince;
    const bool risesSteadily = rises >= 15 && 2 * rises >= loss.lastIteration &&
                               loss.last > 5 * std::max(loss.risesFrom, loss.first.value_or(0));
    if (loss.highSince == 0 && !risesSteadily)
        return std::nullopt;
    const std::optional<Message> growth = describeGrowth(training, facts.names);
    const bool hasClimbed =
        growth ? loss.doublings >= 2 || loss.last > hugeLoss : loss.doublings >= 8;
    // Where two optimizers work against each other, a loss may rightly wander far.
    const bool hasRival = facts.trainingsOf(*training.session).size() > 1;
    if ((!hasClimbed && !risesSteadily) || (hasRival && loss.last < hugeLoss))
        return std::nullopt;
    const TrainingPlan& plan = *training.plan;
    Finding finding{.code = "training_diverges",
                    .why = makeMessage("check.training_diverges", facts.names.of(plan.loss),
                                       numberText(loss.first.value_or(0), 3),
                                       numberText(loss.last, 3), loss.lastIteration),
                    .fix = makeMessage("fix.training_diverges"),
                    .nodes = {refOf(*plan.loss.node), refOf(plan.optimizer())},
                    .line = plan.optimizer().line,
                    .step = training.sampledStep};
    if (growth)
        finding.evidence.push_back(*growth);
    if (training.rate)
        finding.evidence.push_back(describeRisenRate(training).value_or(
            makeMessage("training.rate", numberText(*training.rate, 3))));
    return finding;
}

std::unique_ptr<Check> trainingDivergesCheck(const ProgramFacts& facts) {
    return std::make_unique<TrainingDivergesCheck>(facts);
}

} // namespace flowstep::checks
