#include "engine/debug/tracing/graph_walks.h"

#include <algorithm>
#include <unordered_map>

namespace flowstep::checks {

bool hasType(const Node& node, std::initializer_list<std::string_view> types) {
    return std::ranges::find(types, node.type()) != types.end();
}

OrderedNodes ancestorsOf(const Node& node, NodeTest passes) {
    OrderedNodes found{&node};
    for (Nodes pending{&node}; !pending.empty();) {
        const Node& next = *pending.back();
        pending.pop_back();
        if (passes(next))
            for (const Output input : next.inputs)
                if (found.insert(input.node).second)
                    pending.push_back(input.node);
    }
    return found;
}

OrderedNodes ancestorsOf(const Node& node) {
    return ancestorsOf(node, [](const Node&) { return true; });
}

Nodes pathTo(const Node& end, NodeTest isStart) {
    std::unordered_map<const Node*, const Node*> nextOf{{&end, nullptr}};
    Nodes reached{&end};
    for (std::size_t visited = 0; visited < reached.size(); ++visited) {
        const Node* node = reached[visited];
        if (isStart(*node)) {
            Nodes path;
            for (; node != nullptr; node = nextOf[node])
                path.push_back(node);
            return path;
        }
        const auto reach = [&](const Node* earlier) {
            if (nextOf.emplace(earlier, node).second)
                reached.push_back(earlier);
        };
        std::ranges::for_each(node->inputs, reach, &Output::node);
        std::ranges::for_each(node->controlInputs, reach);
    }
    return {};
}

Nodes pathBetween(const Node& start, const Node& end) {
    return pathTo(end, [&](const Node& node) { return &node == &start; });
}

const Node* variableBehind(Output tensor) {
    const Node* node = &originOf(tensor);
    if (node->type() == "ReadVariableOp")
        node = &originOf(node->inputs[0]);
    return node->role() == OpRole::Variable ? node : nullptr;
}

bool isTrainable(const Node& node) {
    const Variable* variable = node.graph->variableOf(node);
    return variable != nullptr && variable->isTrainable && isFloating(variable->dtype());
}

OrderedNodes suppliersOf(const Node& op) {
    OrderedNodes found;
    for (Nodes pending{&op}; !pending.empty();) {
        const Node* node = pending.back();
        pending.pop_back();
        if (!found.insert(node).second)
            continue;
        for (const Output input : node->inputs)
            pending.push_back(input.node);
        pending.insert(pending.end(), node->controlInputs.begin(), node->controlInputs.end());
        if (node->role() == OpRole::Queue)
            std::ranges::copy_if(node->consumers, std::back_inserter(pending),
                                 [](const Node* user) { return user->role() == OpRole::Enqueue; });
    }
    return found;
}

} // namespace flowstep::checks
