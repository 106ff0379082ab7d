#include "engine/debug/checks/check_list.h"
#include "engine/graph/constant_value.h"
#include "engine/protocol/catalogue.h"
#include "engine/runtime/node_ref.h"

#include <algorithm>

namespace flowstep::checks {
namespace {

/// Finds `take` and `skip` on one shuffled dataset, where the two see it in different orders.
class SplitAfterShuffleCheck final : public Check {
public:
    explicit SplitAfterShuffleCheck(const PythonNames& names) : m_names(names) {}

    Findings planFirstRuns(const Session& session, const Plan& plan) override {
        if (std::ranges::none_of(plan.ops, [](const Plan::Op& op) {
                return hasType(*op.node, {"IteratorGetNext", "MakeIterator"});
            }))
            return {};
        const Graph& graph = session.graph();
        Findings findings;
        // A one-shot iterator has a ModelDataset at the end of its chain of datasets.
        for (int& id = m_scanned[graph.id()]; id < graph.nodeCount(); ++id)
            if (hasType(graph.node(id), {"ModelDataset", "MakeIterator"}))
                followChain(graph.node(id), findings);
        return findings;
    }

private:
    struct Split {
        NodeRef take;
        NodeRef skip;
        bool repeats = false;
    };

    void followChain(const Node& end, Findings& findings) {
        const Node* cut = nullptr;
        bool repeats = false;
        for (const Node* node = &end; !node->inputs.empty() && isHandle(node->inputs[0].dtype());
             node = &originOf(node->inputs[0])) {
            if (hasType(*node, {"TakeDataset", "SkipDataset"}))
                cut = node;
            repeats |= cut == nullptr && node->type() == "RepeatDataset";
            if (cut == nullptr || node->type() != "ShuffleDataset")
                continue;
            Split& split = m_splits[refOf(*node)];
            (cut->type() == "TakeDataset" ? split.take : split.skip) = refOf(*cut);
            split.repeats |= repeats;
            const bool changesOrder = split.repeats && node->attr<bool>("reshuffle_each_iteration");
            if (split.take.node == noId || split.skip.node == noId ||
                (hasSeed(*node) && !changesOrder))
                continue;
            findings.push_back(
                {.code = "split_after_shuffle",
                 .why = makeMessage("check.split_after_shuffle",
                                    m_names.place(node->graph->node(split.take.node).line),
                                    m_names.place(node->graph->node(split.skip.node).line)),
                 .fix = makeMessage("fix.split_after_shuffle"),
                 .nodes = {refOf(*node), split.take, split.skip},
                 .line = node->line,
                 .evidence = {hasSeed(*node) ? makeMessage("shuffle.epochs")
                                             : makeMessage("shuffle.unseeded")}});
        }
    }

    static bool hasSeed(const Node& shuffle) {
        return std::ranges::any_of(std::span(shuffle.inputs).last(2), [](Output seed) {
            const std::optional<Tensor> value = constantValue(seed);
            return !value || value->toInt() != 0;
        });
    }

    const PythonNames& m_names;
    std::map<GraphId, int> m_scanned;
    std::map<NodeRef, Split> m_splits; ///< By the shuffle.
};

} // namespace

std::unique_ptr<Check> splitAfterShuffleCheck(const PythonNames& names) {
    return std::make_unique<SplitAfterShuffleCheck>(names);
}

} // namespace flowstep::checks
