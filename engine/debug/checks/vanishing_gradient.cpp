#include "engine/debug/checks/check_list.h"
#include "engine/protocol/catalogue.h"
#include "engine/recording/value_text.h"
#include "engine/runtime/node_ref.h"

#include <algorithm>
#include <cmath>

namespace flowstep::checks {
namespace {

/// Finds a deep net whose first layers have had next to no gradient throughout.
class VanishingGradientCheck final : public Check {
public:
    explicit VanishingGradientCheck(const PythonNames& names) : m_names(names) {}

    Findings judgeTraining(const Training& training) override {
        constexpr std::int64_t enoughIterations = 20;
        const auto strongest = std::ranges::max_element(
            training.weights, {}, [](const auto& entry) { return entry.second.gradientSum; });
        if (training.iterations < enoughIterations || strongest == training.weights.end() ||
            !std::isnormal(strongest->second.gradientSum))
            return {};
        for (const Layer& layer : training.plan->layers) {
            const WeightRecord& record = training.weights.at(layer.weights);
            const double share = record.gradientSum / strongest->second.gradientSum;
            if (!hasVanished(layer, record, share) || isBeforeDeadLayer(layer, training))
                continue;
            const Output loss = training.plan->loss;
            return {{.code = "vanishing_gradient",
                     .why = makeMessage("check.vanishing_gradient", m_names.of(*layer.weights),
                                        numberText(share, 2), m_names.of(*strongest->first)),
                     .fix = makeMessage("fix.vanishing_gradient"),
                     .nodes = {refOf(*layer.weights), refOf(*strongest->first)},
                     .line = layer.op->line,
                     .evidence = {makeMessage("training.norms", normsByLayer(training)),
                                  makeMessage("training.movement", training.iterations,
                                              numberText(100 * record.movement, 2))},
                     .path = loss ? refsOf(pathBetween(*layer.weights, *loss.node))
                                  : std::vector<NodeRef>(),
                     .step = training.sampledStep}};
        }
        return {};
    }

private:
    /// An optimizer such as Adam scales a small gradient up, and then only a far smaller one harms.
    static bool hasVanished(const Layer& layer, const WeightRecord& record, double share) {
        constexpr int leastDepth = 3;
        constexpr double smallShare = 2e-3;
        constexpr double tinyShare = 1e-5;
        constexpr double smallMovement = 0.01;
        return layer.layersAbove >= leastDepth &&
               (share < tinyShare || (share < smallShare && record.movement < smallMovement));
    }

    static bool isBeforeDeadLayer(const Layer& layer, const Training& training) {
        return std::ranges::any_of(training.plan->layers, [&](const Layer& other) {
            return training.isDead(other) && !(pathBetween(*layer.op, *other.activation).empty() &&
                                               pathBetween(*other.activation, *layer.op).empty());
        });
    }

    std::string normsByLayer(const Training& training) const {
        Strings norms;
        for (const Layer& layer : training.plan->layers)
            norms.push_back(fmt::format(
                "{} {}", m_names.of(*layer.weights),
                numberText(training.weights.at(layer.weights).gradientSum / training.sampleCount,
                           2)));
        return listOf(norms, "; ");
    }

    const PythonNames& m_names;
};

} // namespace

std::unique_ptr<Check> vanishingGradientCheck(const PythonNames& names) {
    return std::make_unique<VanishingGradientCheck>(names);
}

} // namespace flowstep::checks
