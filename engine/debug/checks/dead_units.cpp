#include "engine/debug/checks/check_list.h"
#include "engine/protocol/catalogue.h"
#include "engine/recording/value_text.h"
#include "engine/runtime/node_ref.h"

#include <algorithm>

namespace flowstep::checks {
namespace {

/// Finds a layer in which nearly all units are stuck where they pass no gradient.
class DeadUnitsCheck final : public Check {
public:
    explicit DeadUnitsCheck(const PythonNames& names) : m_names(names) {}

    Findings trainingSampled(const Training& training) override {
        Findings findings;
        Nodes deadSoFar;
        for (const Layer& layer : training.plan->layers) {
            if (!training.isDead(layer))
                continue;
            // A layer after a dead one gets nothing, and so is no mistake of its own.
            const bool follows = std::ranges::any_of(deadSoFar, [&](const Node* activation) {
                return !pathBetween(*activation, *layer.op).empty();
            });
            if (follows)
                continue;
            deadSoFar.push_back(layer.activation);
            findings.push_back(describe(layer, training));
        }
        return findings;
    }

private:
    Finding describe(const Layer& layer, const Training& training) const {
        const UnitActivity& activity = training.units.at(layer.weights);
        const std::string name = m_names.of(*layer.activation);
        const int count = training.deadCount(layer);
        return {.code = "dead_units",
                .why = isRelu(*layer.activation)
                           ? makeMessage("check.dead_units", name, count, activity.unitCount())
                           : makeMessage("check.dead_units.saturated", name, count,
                                         activity.unitCount()),
                .fix = makeMessage("fix.dead_units"),
                .nodes = {refOf(*layer.activation), refOf(*layer.weights)},
                .line = layer.activation->line,
                .evidence = {makeMessage("training.inputs", training.sampledIteration,
                                         numberText(activity.leastInput(), 3),
                                         numberText(activity.greatestInput(), 3))},
                .path = refsOf(pathBetween(*layer.weights, *layer.activation)),
                .step = training.sampledStep};
    }

    const PythonNames& m_names;
};

} // namespace

std::unique_ptr<Check> deadUnitsCheck(const PythonNames& names) {
    return std::make_unique<DeadUnitsCheck>(names);
}

} // namespace flowstep::checks
