#include "engine/library/core/initial_value_guard.h"

#include "engine/graph/graph.h"
#include "engine/graph/op_registry.h"
#include "engine/library/core/variables.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace flowstep::library {
namespace {

bool endsSearch(const Node& node) {
    return node.role() == OpRole::Variable || node.role() == OpRole::Read;
}

/// The ancestors of a node and the node, inputs first.
Nodes ancestorsOf(const Node& last) {
    Nodes found{&last};
    std::unordered_set<const Node*> seen{&last};
    for (std::size_t visited = 0; visited < found.size();) {
        const Node& node = *found[visited++];
        if (!endsSearch(node))
            for (const Output input : node.inputs)
                if (seen.insert(input.node).second)
                    found.push_back(input.node);
    }
    std::ranges::sort(found, {}, &Node::id);
    return found;
}

const Node& copyWithInputs(Graph& graph, const Node& node, Outputs inputs,
                           const std::string& name) {
    const OpType* op = node.type() == "RefSwitch" ? &graph.registry().at("Switch") : node.op;
    return graph.addNode({graph.uniqueName(name), op, std::move(inputs), {}, node.attrs});
}

} // namespace

Output guardInitialValue(Builder& b, Output value, const std::string& suffix) {
    const Nodes ancestors = ancestorsOf(*value.node);
    if (std::ranges::count(ancestors, OpRole::NextIteration, &Node::role) > 0)
        return value;
    std::unordered_map<const Node*, const Node*> standIns;
    const auto guarded = [&](Output output) {
        const auto found = standIns.find(output.node);
        return found != standIns.end() ? found->second->output(output.index) : output;
    };
    for (const Node* node : ancestors) {
        const Variable* variable = b.graph().variableOf(*node);
        if (variable != nullptr && !variable->isResource() && variable->initialValue)
            standIns[node] = initializedValue(b, *variable).node;
        if (endsSearch(*node) || node->role() == OpRole::Write)
            continue;
        Outputs inputs = node->inputs;
        std::ranges::transform(inputs, inputs.begin(), guarded);
        if (inputs != node->inputs)
            standIns[node] = &copyWithInputs(b.graph(), *node, inputs, node->name + "_" + suffix);
    }
    return guarded(value);
}

} // namespace flowstep::library
