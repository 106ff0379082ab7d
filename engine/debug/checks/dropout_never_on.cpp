#include "engine/debug/checks/check_list.h"
#include "engine/protocol/catalogue.h"
#include "engine/runtime/node_ref.h"

#include <algorithm>

namespace flowstep::checks {
namespace {

/// Finds a dropout that a model is trained through, and that is off in all of that training. A
/// model's function may be called twice, so it counts as on if any dropout of its line is.
class DropoutNeverOnCheck final : public Check {
public:
    explicit DropoutNeverOnCheck(const ProgramFacts& facts) : m_facts(facts) {}

    Findings dropoutBuilt(const NewDropout& dropout) override {
        const Node& node = *dropout.result.node;
        if (dropout.control || !dropout.isOn)
            m_dropouts.push_back(dropout);
        else if (node.context == nullptr) // Else it is the branch of one with a flag.
            m_linesOn.insert({node.line.file, node.line.line});
        return {};
    }

    Findings trainingSampled(const Training& training) override {
        for (const NewDropout& dropout : m_dropouts)
            if (const Node& node = *dropout.result.node;
                node.graph == &training.session->graph() && isTurnedOn(dropout, training))
                m_linesOn.insert({node.line.file, node.line.line});
        return {};
    }

    Findings judgeTraining(const Training& training) override {
        for (const NewDropout& dropout : m_dropouts) {
            const Node& node = *dropout.result.node;
            if (node.graph != &training.session->graph() ||
                !training.plan->forward.contains(&node) ||
                m_linesOn.contains({node.line.file, node.line.line}) ||
                isInFrozenPart(node, training))
                continue;
            const std::string control = dropout.control ? m_facts.names.of(dropout.control) : "";
            const bool isShare = dropout.control && dropout.control.dtype() != DType::Bool;
            return {{.code = "dropout_never_on",
                     .why = !dropout.control ? makeMessage("check.dropout_never_on")
                            : isShare        ? makeMessage("check.dropout_never_on.share", control)
                                             : makeMessage("check.dropout_never_on.flag", control),
                     .fix = dropout.control ? makeMessage("fix.dropout_never_on.feed", control)
                                            : makeMessage("fix.dropout_never_on"),
                     .nodes = {refOf(node)},
                     .line = node.line,
                     .step = training.sampledStep}};
        }
        return {};
    }

    void forgetGraph(const Graph& graph) override {
        std::erase_if(m_dropouts, [&](const NewDropout& dropout) {
            return dropout.result.node->graph == &graph;
        });
    }

private:
    static bool isTurnedOn(const NewDropout& dropout, const Training& training) {
        if (!dropout.control)
            return false;
        if (dropout.control.dtype() != DType::Bool)
            return training.fed.contains(dropout.control.node);
        const auto flag = training.flags.find(&originOf(dropout.control));
        // One that was not seen, as within a loop that never went round, may be on.
        return flag != training.flags.end() ? flag->second
                                            : training.plan->forward.contains(dropout.result.node);
    }

    /// Whether there are weights before it, of which none is trained.
    static bool isInFrozenPart(const Node& dropout, const Training& training) {
        const OrderedNodes before = ancestorsOf(dropout);
        return std::ranges::any_of(before, [](const Node* op) { return weightsOf(*op); }) &&
               std::ranges::none_of(
                   before, [&](const Node* node) { return training.plan->trained.contains(node); });
    }

    const ProgramFacts& m_facts;
    std::vector<NewDropout> m_dropouts; ///< Those that may be off.
    std::set<std::pair<int, int>> m_linesOn;
};

} // namespace

std::unique_ptr<Check> dropoutNeverOnCheck(const ProgramFacts& facts) {
    return std::make_unique<DropoutNeverOnCheck>(facts);
}

} // namespace flowstep::checks
