#include "engine/formats/graph_facts.h"

#include "engine/formats/function_calls.h"
#include "engine/formats/node_index.h"
#include "engine/formats/proto/meta_graph.pb.h"
#include "engine/formats/substitutes.h"

#include <algorithm>
#include <set>

namespace flowstep::formats {
namespace {

bool isVariableType(std::string_view type) {
    return type == "Variable" || type == "VariableV2" || type == "VarHandleOp";
}

bool isQueueType(std::string_view type) {
    if (type.ends_with("V2"))
        type.remove_suffix(2);
    return type == "FIFOQueue" || type == "PaddingFIFOQueue" || type == "RandomShuffleQueue" ||
           type == "PriorityQueue";
}

} // namespace

GraphFacts factsOf(const GraphFile& file, const OpRegistry& registry) {
    const proto::GraphDef& graph = file.content().graph_def();
    require(file.damage().empty(), "{}", file.damage());
    NodeIndex(graph).dependencyOrder();
    const FunctionCalls calls(graph.library(), registry);
    GraphFacts facts{.nodes = graph.node_size(), .functions = graph.library().function_size()};
    std::set<std::string> unknown;
    const auto noteType = [&](const proto::NodeDef& node) {
        if (findRunnable(registry, node.op()) == nullptr && !calls.isCall(node))
            unknown.insert(node.op());
    };
    for (const proto::FunctionDef& function : graph.library().function())
        std::ranges::for_each(function.node_def(), noteType);
    for (const proto::NodeDef& node : graph.node()) {
        for (const std::string& input : node.input())
            ++(input.starts_with('^') ? facts.controlEdges : facts.dataEdges);
        facts.variables += int{isVariableType(node.op())};
        facts.queues += int{isQueueType(node.op())};
        noteType(node);
    }
    facts.unknownOps.assign(unknown.begin(), unknown.end());
    return facts;
}

} // namespace flowstep::formats
