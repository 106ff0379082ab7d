#include "engine/debug/checks/check_list.h"
#include "engine/graph/constant_value.h"
#include "engine/protocol/catalogue.h"
#include "engine/recording/value_text.h"
#include "engine/runtime/node_ref.h"

namespace flowstep::checks {
namespace {

bool isCounter(const Variable& variable) {
    if (variable.shape().elementCount() != 1 || !variable.initialValue)
        return false;
    const std::optional<Tensor> start = constantValue(variable.initialValue);
    return isInteger(variable.dtype()) ||
           (start && isFloating(start->dtype()) && start->toDouble() == 0);
}

/// Finds a schedule for the learning rate whose counter nothing adds to.
class StepNeverCountedCheck final : public Check {
public:
    explicit StepNeverCountedCheck(const ProgramFacts& facts) : m_facts(facts) {}

    Findings judgeTraining(const Training& training) override {
        const TrainingPlan& plan = *training.plan;
        if (!plan.rate || training.iterations < 2 || variableBehind(plan.rate) != nullptr ||
            training.fed.contains(plan.rate.node))
            return {};
        for (const Node* counter : ancestorsOf(*plan.rate.node)) {
            const Variable* variable = counter->graph->variableOf(*counter);
            if (variable == nullptr || !isCounter(*variable) || hasOwnWrite(*counter) ||
                training.fed.contains(counter) || training.fed.contains(variable->snapshot.node) ||
                m_facts.variables.of(training.session->id(), *counter) == Provenance::Program)
                continue;
            const std::string name = m_facts.names.of(*counter);
            return {
                {.code = "step_never_counted",
                 .why = makeMessage("check.step_never_counted", m_facts.names.of(plan.rate), name,
                                    numberText(training.rate.value_or(0), 3), training.iterations),
                 .fix = makeMessage("fix.step_never_counted", name),
                 .nodes = {refOf(*counter), refOf(*plan.rate.node)},
                 .line = plan.optimizer().line,
                 .path = refsOf(pathBetween(*counter, plan.optimizer())),
                 .step = training.sampledStep}};
        }
        return {};
    }

private:
    const ProgramFacts& m_facts;
};

} // namespace

std::unique_ptr<Check> stepNeverCountedCheck(const ProgramFacts& facts) {
    return std::make_unique<StepNeverCountedCheck>(facts);
}

} // namespace flowstep::checks
