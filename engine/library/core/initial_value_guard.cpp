#include "engine/library/core/initial_value_guard.h"

#include "engine/graph/graph.h"
#include "engine/graph/op_registry.h"
#include "engine/library/core/variables.h"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <unordered_set>

namespace flowstep::library {
namespace {

/// The initial values that had to be guarded, each by its guarded copy. A search goes on through
/// the original, since copies of copies would double in number with each variable of a chain.
struct GuardedValues {
    std::map<Output, Output> originals;

    Outputs inputsOf(const Node& node) const {
        Outputs inputs = node.inputs;
        for (Output& input : inputs)
            if (const auto found = originals.find(input); found != originals.end())
                input = found->second;
        return inputs;
    }
};

bool endsSearch(const Node& node) {
    return node.role() == OpRole::Variable || node.role() == OpRole::Read;
}

/// The ancestors of a node and the node, depth first, with each after its inputs.
Nodes ancestorsOf(const Node& last, const GuardedValues& guarded) {
    Nodes found;
    std::unordered_set<const Node*> seen;
    std::vector<std::pair<const Node*, bool>> pending{{&last, false}};
    while (!pending.empty()) {
        const auto [node, hasInputsDone] = pending.back();
        pending.pop_back();
        if (hasInputsDone) {
            found.push_back(node);
        } else if (seen.insert(node).second) {
            pending.emplace_back(node, true);
            const Outputs inputs = endsSearch(*node) ? Outputs() : guarded.inputsOf(*node);
            for (auto input = inputs.rbegin(); input != inputs.rend(); ++input)
                pending.emplace_back(input->node, false);
        }
    }
    return found;
}

/// The reference variable that the node holds, if the program initializes it with all others.
const Variable* variableToGuard(const Graph& graph, const Node& node) {
    const Variable* variable = graph.variableOf(node);
    if (variable == nullptr || variable->isResource() || !variable->initialValue)
        return nullptr;
    for (const char* key : {collection::globalVariables, collection::localVariables})
        if (std::ranges::count(graph.collected<const Variable*>(key), variable) > 0)
            return variable;
    return nullptr;
}

const Node& copyWithInputs(Builder& b, const Node& node, Outputs inputs, const std::string& name) {
    Graph& graph = b.graph();
    const OpType* op = node.type() == "RefSwitch" ? &graph.registry().at("Switch") : node.op;
    NodeSpec copy{graph.uniqueName(name), op, std::move(inputs), {}, node.attrs};
    copy.colocation = b.colocation().empty() ? node.colocation : b.colocation();
    return graph.addNode(std::move(copy));
}

} // namespace

Output guardInitialValue(Builder& b, Output value, const std::string& suffix) {
    auto& guarded = b.graph().extensions.get<GuardedValues>();
    const Nodes ancestors = ancestorsOf(*value.node, guarded);
    if (std::ranges::count(ancestors, OpRole::NextIteration, &Node::role) > 0)
        return value;
    std::unordered_map<const Node*, const Node*> standIns;
    const auto standInFor = [&](Output output) {
        const auto found = standIns.find(output.node);
        return found != standIns.end() ? found->second->output(output.index) : output;
    };
    for (const Node* node : ancestors) {
        if (const Variable* variable = variableToGuard(b.graph(), *node))
            standIns[node] = initializedValue(b, *variable).node;
        if (endsSearch(*node))
            continue;
        const Outputs given = guarded.inputsOf(*node);
        Outputs inputs = given;
        std::ranges::transform(inputs, inputs.begin(), standInFor);
        if (inputs == given)
            continue;
        if (node->role() == OpRole::Write)
            fail(ErrorCode::Value,
                 "An initial value cannot come from '{}', which writes to a variable.", node->name);
        standIns[node] = &copyWithInputs(b, *node, inputs, node->name + "_" + suffix);
    }
    const Output result = standInFor(value);
    if (result != value)
        guarded.originals.emplace(result, value);
    return result;
}

} // namespace flowstep::library
