#include "engine/library/flow/imported_loops.h"

#include "engine/graph/graph.h"

#include <algorithm>

namespace flowstep::library {
namespace {

struct AdoptedNodes {
    int count = 0;
};

bool isGate(const Node& node) {
    return node.role() == OpRole::Switch && node.inputs.at(1).node->type() == "LoopCond";
}

/// The frames that each new node lies in, the outermost first.
std::vector<Strings> framesOf(const Graph& graph, int first) {
    std::vector<Strings> frames(graph.nodeCount() - first);
    for (int id = first; id < graph.nodeCount(); ++id) {
        const Node& node = graph.node(id);
        Strings& own = frames[id - first];
        const auto follow = [&](const Node* source) {
            if (first <= source->id && source->id < id &&
                frames[source->id - first].size() > own.size())
                own = frames[source->id - first];
        };
        std::ranges::for_each(node.inputs, follow, &Output::node);
        std::ranges::for_each(node.controlInputs, follow);
        if (node.role() == OpRole::Enter && node.context == nullptr)
            own.push_back(node.attr<std::string>("frame_name"));
        else if (node.role() == OpRole::Exit && !own.empty())
            own.pop_back();
    }
    return frames;
}

} // namespace

void ImportedLoop::adoptEnter(const Node& enter) {
    if (!enter.attr<bool>("is_constant")) {
        m_variables.push_back({.enter = enter.output()});
        return;
    }
    m_constants.push_back(m_imports[enter.inputs[0]] = enter.output());
    m_gateways.insert(enter.id);
}

void ImportedLoop::adopt(const Node& node) {
    if (node.type() == "LoopCond")
        m_test = node.output();
    for (LoopVariable& variable : m_variables) {
        if (node.role() == OpRole::Merge && node.inputs[0] == variable.enter)
            variable.merge = node.output();
        else if (isGate(node) && node.inputs[0] == variable.merge)
            variable.gate = &node;
        else if (node.role() == OpRole::Exit && node.inputs[0].node == variable.gate)
            variable.exit = node.output();
        else if (!m_pivot && variable.gate != nullptr && node.type() == "Identity" &&
                 node.inputs[0] == variable.current())
            m_pivot = node.output();
    }
}

void adoptImportedLoops(Graph& graph) {
    const int first = std::exchange(graph.extensions.get<AdoptedNodes>().count, graph.nodeCount());
    const std::vector<Strings> frames = framesOf(graph, first);
    std::set<std::string> withBranches;
    for (int id = first; id < graph.nodeCount(); ++id)
        if (const Node& node = graph.node(id);
            !frames[id - first].empty() && node.role() == OpRole::Switch && !isGate(node))
            withBranches.insert(frames[id - first].front());
    std::map<std::string, ImportedLoop*> loops;
    for (int id = first; id < graph.nodeCount(); ++id) {
        const Node& node = graph.node(id);
        const Strings& own = frames[id - first];
        if (auto* left = node.role() == OpRole::Exit
                             ? dynamic_cast<ImportedLoop*>(node.inputs[0].node->context)
                             : nullptr)
            left->adopt(node);
        if (own.empty() || withBranches.contains(own.front()))
            continue;
        ImportedLoop*& loop = loops[own.back()];
        if (loop == nullptr)
            loop = &makeContext<ImportedLoop>(
                graph, own.size() > 1 ? loops[own[own.size() - 2]] : nullptr, own.back(),
                LoopSettings{node.attr<std::int64_t>("parallel_iterations")});
        graph.setContext(node, loop);
        if (node.role() == OpRole::Enter)
            loop->adoptEnter(node);
        else
            loop->adopt(node);
    }
}

} // namespace flowstep::library
