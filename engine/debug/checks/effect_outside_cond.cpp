#include "engine/debug/checks/branches.h"
#include "engine/debug/checks/check_list.h"
#include "engine/debug/checks/op_kinds.h"
#include "engine/protocol/catalogue.h"
#include "engine/runtime/node_ref.h"

#include <algorithm>

namespace flowstep::checks {
namespace {

/// Finds an op with a side effect that only one branch of a cond uses, but that was built outside
/// it.
class EffectOutsideCondCheck final : public Check {
public:
    Findings inspectPlan(const Plan& plan, bool isOfRunner) const override {
        const Branches branches(plan);
        Findings findings;
        for (int op = 0; op < std::ssize(plan.ops); ++op) {
            const Node& node = *plan.ops[op].node;
            // Batch normalization updates its averages by zero when it does not train. A runner may
            // mean to drop what it dequeues, as a filter does.
            if (!hasEffect(node) || isMovingAverage(node) ||
                (isOfRunner && node.role() == OpRole::Dequeue))
                continue;
            const auto unmet =
                std::ranges::find_if(branches.needOf(op), [&](const Condition& needed) {
                    return std::ranges::count(branches.guardOf(op), needed) == 0;
                });
            if (unmet == branches.needOf(op).end())
                continue;
            const Node& predicate = *unmet->first.node;
            findings.push_back(
                {.code = "effect_outside_cond",
                 .why = makeMessage("check.effect_outside_cond", node.name, predicate.name),
                 .fix = makeMessage("fix.effect_outside_cond"),
                 .nodes = {refOf(node), refOf(predicate)},
                 .line = node.line});
        }
        return findings;
    }
};

} // namespace

std::unique_ptr<Check> effectOutsideCondCheck() {
    return std::make_unique<EffectOutsideCondCheck>();
}

} // namespace flowstep::checks
