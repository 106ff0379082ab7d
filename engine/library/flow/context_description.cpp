#include "engine/library/flow/context_description.h"

#include "engine/graph/graph.h"
#include "engine/library/flow/cond_branch.h"
#include "engine/library/flow/imported_loops.h"

#include <algorithm>

namespace flowstep::library {
namespace {

LoopDescription describeLoop(const Loop& loop) {
    const LoopSettings& settings = loop.settings();
    LoopDescription description{.parallelIterations = settings.parallelIterations,
                                .allowsGradients = settings.allowsGradients,
                                .testPivot = loop.variables().front().merge.name(),
                                .bodyPivot = loop.pivot().name()};
    if (settings.maximumIterations)
        description.maximumIterations = settings.maximumIterations.name();
    for (const LoopVariable& variable : loop.variables()) {
        description.enters.push_back(variable.enter.name());
        description.exits.push_back(variable.exit.name());
    }
    return description;
}

ContextDescription describeContext(const FlowContext& context, int outer) {
    ContextDescription description{.name = context.name(), .outer = outer};
    if (const auto* branch = dynamic_cast<const CondBranch*>(&context)) {
        description.pivot = branch->pivot().name();
        description.predicate = branch->fork().predicate.name();
        description.side = branch->side();
    } else {
        const auto& loop = dynamic_cast<const Loop&>(context);
        description.pivot = loop.test().name();
        description.loop = describeLoop(loop);
        // For TensorFlow an Exit belongs to the loop that it leaves.
        description.values = description.loop->exits;
    }
    for (const auto& [value, standIn] : context.imports()) {
        description.values.push_back(value.name());
        description.externalValues[value.name()] = standIn.name();
    }
    return description;
}

/// A loop whose function has raised an error lacks some of its nodes, and an imported one has come
/// with its description.
bool isWorthDescribing(const FlowContext& context) {
    const auto* loop = dynamic_cast<const Loop*>(&context);
    const auto isWhole = [](const LoopVariable& variable) {
        return static_cast<bool>(variable.exit);
    };
    return loop == nullptr ||
           (!loop->isBackward() && dynamic_cast<const ImportedLoop*>(loop) == nullptr &&
            !loop->variables().empty() && std::ranges::all_of(loop->variables(), isWhole));
}

} // namespace

std::vector<ContextDescription> describeContexts(Graph& graph) {
    std::vector<ContextDescription> descriptions;
    std::map<const ControlFlowContext*, int> places{{nullptr, -1}};
    for (const auto& context : contextsOf(graph)) {
        const auto outer = places.find(context->outer());
        if (outer == places.end() || !isWorthDescribing(*context))
            continue;
        places[context.get()] = static_cast<int>(descriptions.size());
        descriptions.push_back(describeContext(*context, outer->second));
    }
    for (int id = 0; id < graph.nodeCount(); ++id) {
        const Node& node = graph.node(id);
        const auto own = places.find(node.context);
        // A context also lists the tensors of those in it.
        for (int place = own != places.end() ? own->second : -1; place >= 0;
             place = descriptions[place].outer)
            for (const Output output : node.outputs())
                descriptions[place].values.push_back(output.name());
    }
    for (ContextDescription& description : descriptions) {
        Strings& values = description.values;
        std::ranges::sort(values);
        values.erase(std::unique(values.begin(), values.end()), values.end());
    }
    return descriptions;
}

} // namespace flowstep::library
