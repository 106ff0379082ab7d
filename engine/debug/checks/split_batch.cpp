#include "engine/debug/checks/check_list.h"
#include "engine/protocol/catalogue.h"
#include "engine/runtime/node_ref.h"

#include <algorithm>
#include <set>

namespace flowstep::checks {
namespace {

bool takesItem(const Node& node) {
    return node.role() == OpRole::Dequeue || node.type() == "IteratorGetNext";
}

bool splitsItem(const Node& node) {
    const bool parses = node.type() == "DecodeCSV" || node.type().starts_with("Parse");
    return node.outputCount() > 1 &&
           (takesItem(node) || (parses && takesItem(originOf(node.inputs[0]))));
}

/// Finds the parts of one item, such as an image and its label, being fetched in separate runs.
class SplitBatchCheck final : public Check {
public:
    Findings programRuns(const LogicalThread& thread) override {
        const Plan& plan = thread.run->plan();
        const auto [known, isNew] = m_plans.try_emplace(plan.id);
        if (isNew)
            known->second = {partsUsedBy(plan), iteratorsStartedBy(plan)};
        // A pass over the data that starts afresh has nothing to do with the one before it.
        for (const Node* iterator : known->second.startedIterators)
            std::erase_if(m_lastUsed, [&](const auto& entry) {
                const auto& [owner, session, node] = entry.first;
                if (session != thread.run->session().id())
                    return false;
                // A handle may stand for any iterator.
                return std::ranges::any_of(ancestorsOf(*node), [&](const Node* source) {
                    return source == iterator || source->type() == "IteratorFromStringHandleV2";
                });
            });
        Findings findings;
        for (const auto& [node, used] : known->second.parts) {
            const std::set<int>* last =
                std::exchange(m_lastUsed[{thread.id(), thread.run->session().id(), node}], &used);
            if (last == nullptr || std::ranges::find_first_of(used, *last) != used.end())
                continue;
            // The last op is the nearest to what the program fetched, so only it is reported.
            findings = {
                {.code = "split_batch",
                 .why = makeMessage("check.split_batch", node->output(*last->begin()).name(),
                                    node->output(*used.begin()).name()),
                 .fix = makeMessage("fix.split_batch"),
                 .nodes = {refOf(*node)},
                 .line = thread.line}};
        }
        return findings;
    }

private:
    /// An op that gives the parts of one item, and those of its outputs that a plan uses.
    using Parts = std::pair<const Node*, std::set<int>>;

    struct Use {
        std::vector<Parts> parts;
        Nodes startedIterators;
    };

    static Nodes iteratorsStartedBy(const Plan& plan) {
        Nodes iterators;
        for (const Plan::Op& op : plan.ops)
            if (op.node->type() == "MakeIterator")
                iterators.push_back(op.node->inputs[1].node);
        return iterators;
    }

    static std::vector<Parts> partsUsedBy(const Plan& plan) {
        std::vector<Parts> parts;
        for (const Plan::Op& op : plan.ops) {
            std::set<int> used;
            for (const Plan::Edge& edge : op.edges)
                if (edge.output != Plan::control && splitsItem(*op.node))
                    used.insert(edge.output);
            if (!used.empty())
                parts.emplace_back(op.node, std::move(used));
        }
        return parts;
    }

    std::map<PlanId, Use> m_plans;
    std::map<std::tuple<ThreadId, SessionId, const Node*>, const std::set<int>*> m_lastUsed;
};

} // namespace

std::unique_ptr<Check> splitBatchCheck() {
    return std::make_unique<SplitBatchCheck>();
}

} // namespace flowstep::checks
