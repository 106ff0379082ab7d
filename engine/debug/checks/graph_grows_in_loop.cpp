#include "engine/debug/checks/check_list.h"
#include "engine/protocol/catalogue.h"
#include "engine/runtime/node_ref.h"

#include <map>

namespace flowstep::checks {
namespace {

/// Finds a line that adds ops to a graph before each of many runs.
class GraphGrowsInLoopCheck final : public Check {
public:
    Findings programRuns(const LogicalThread& thread) override {
        const Graph& graph = thread.run->session().graph();
        Growth& growth = m_graphs[&graph];
        std::map<FileAndLine, const Node*> lastByLine;
        for (; growth.nodesSeen < graph.nodeCount(); ++growth.nodesSeen)
            if (const Node& node = graph.node(growth.nodesSeen); node.line.isKnown())
                lastByLine[{node.line.file, node.line.line}] = &node;
        Findings findings;
        for (const auto& [line, node] : lastByLine)
            if (++growth.runsByLine[line] == manyRuns && findings.empty())
                findings.push_back(
                    {.code = "graph_grows_in_loop",
                     .why = makeMessage("check.graph_grows_in_loop", node->name, manyRuns),
                     .fix = makeMessage("fix.graph_grows_in_loop"),
                     .nodes = {refOf(*node)},
                     .line = node->line});
        return findings;
    }

private:
    static constexpr int manyRuns = 20;

    using FileAndLine = std::pair<int, int>;
    struct Growth {
        int nodesSeen = 0;
        /// For each line, the number of runs before which it has added ops.
        std::map<FileAndLine, int> runsByLine;
    };

    std::map<const Graph*, Growth> m_graphs;
};

} // namespace

std::unique_ptr<Check> graphGrowsInLoopCheck() {
    return std::make_unique<GraphGrowsInLoopCheck>();
}

} // namespace flowstep::checks
