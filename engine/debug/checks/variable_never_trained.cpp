#include "engine/debug/checks/check_list.h"
#include "engine/debug/tracing/gradient_cut.h"
#include "engine/graph/constant_value.h"
#include "engine/protocol/catalogue.h"
#include "engine/runtime/node_ref.h"
#include "engine/tensor/statistics.h"

#include <algorithm>

namespace flowstep::checks {
namespace {

/// Whether it starts at random or with one number throughout. Any other start was chosen for its
/// own sake, as are weights from a file and a single number that is a setting.
bool startsBlank(const Variable& variable) {
    if (!variable.initialValue)
        return false;
    const OrderedNodes sources = ancestorsOf(*variable.initialValue.node);
    if (std::ranges::count(sources, OpRole::Random, &Node::role) > 0 ||
        variable.initialValue.node->type() == "Fill")
        return true;
    const std::optional<Tensor> start = constantValue(variable.initialValue);
    const Statistics statistics = start ? statisticsOf(*start) : Statistics();
    return start && statistics.least == statistics.greatest &&
           (start->size() > 1 || statistics.least == 0);
}

OrderedNodes opsAfter(const OrderedNodes& starts, const OrderedNodes& among) {
    OrderedNodes after = starts;
    // What is inserted is newer, so the loop comes to it too.
    for (const Node* node : after)
        for (const Node* user : node->consumers)
            if (among.contains(user))
                after.insert(user);
    return after;
}

/// Whether the first op that computes with the variable also takes what trained ones have made.
bool joinsTrainedValues(const Node& holder, const OrderedNodes& afterTrained) {
    return std::ranges::any_of(holder.consumers, [&](const Node* user) {
        const bool isRead = user->outputCount() > 0 && user->role() != OpRole::Write &&
                            variableBehind(user->output()) != nullptr &&
                            user->inputs[0].node == &holder;
        return isRead ? joinsTrainedValues(*user, afterTrained) : afterTrained.contains(user);
    });
}

/// Finds weights that the loss uses and that keep their random start. Layers that are frozen on
/// purpose are not trainable, have loaded values, or lie before all that is trained.
class VariableNeverTrainedCheck final : public Check {
public:
    explicit VariableNeverTrainedCheck(const ProgramFacts& facts) : m_facts(facts) {}

    Findings judgeTraining(const Training& training) override {
        const TrainingPlan& plan = *training.plan;
        if (!plan.loss)
            return {};
        const GradientReach reach(*plan.loss.node);
        Nodes leftOut;
        Nodes cutOff;
        const OrderedNodes afterTrained = opsAfter(plan.trained, reach.used());
        for (const Node* variable : reach.used()) {
            if (!isUntrained(*variable, training))
                continue;
            if (!reach.reaches(*variable))
                cutOff.push_back(variable);
            else if (joinsTrainedValues(*variable, afterTrained))
                leftOut.push_back(variable);
        }
        Findings findings;
        // The weights are meant to stay when a net's input is trained, as in style transfer.
        const bool trainsInput =
            plan.layers.empty() && std::ranges::any_of(reach.used(), [](const Node* op) {
                return weightsOf(*op) != nullptr;
            });
        if (!leftOut.empty() && !trainsInput)
            findings.push_back(describeLeftOut(leftOut, training));
        std::optional<Finding> cut =
            cutOff.empty() || trainsInput ? std::nullopt : reach.explain(cutOff, m_facts.names);
        if (cut && plan.loss.node->graph->node(cut->nodes.front().node).type() != "StopGradient") {
            cut->code = "no_gradient_path";
            findings.push_back(std::move(*cut));
        }
        return findings;
    }

private:
    bool isUntrained(const Node& node, const Training& training) const {
        return node.role() == OpRole::Variable && isTrainable(node) &&
               m_facts.variables.of(training.session->id(), node) == Provenance::Initializer &&
               !hasOwnWrite(node) && startsBlank(*node.graph->variableOf(node));
    }

    Finding describeLeftOut(const Nodes& variables, const Training& training) const {
        const Node& optimizer = training.plan->optimizer();
        Strings names;
        for (const Node* variable : variables)
            names.push_back(m_facts.names.of(*variable));
        return {
            .code = "variable_never_trained",
            .why = makeMessage("check.variable_never_trained", listOf(names),
                               m_facts.names.of(training.plan->loss)),
            .fix = makeMessage("fix.variable_never_trained"),
            .nodes = refsOf(variables),
            .line = optimizer.line,
            .evidence = {makeMessage("training.left_out", m_facts.names.placed(*variables.front()),
                                     training.iterations)},
            .path = refsOf(pathBetween(*variables.front(), *training.plan->loss.node)),
            .step = training.sampledStep};
    }

    const ProgramFacts& m_facts;
};

} // namespace

std::unique_ptr<Check> variableNeverTrainedCheck(const ProgramFacts& facts) {
    return std::make_unique<VariableNeverTrainedCheck>(facts);
}

} // namespace flowstep::checks
