#include "engine/driver/preparation.h"

#include "engine/formats/checkpoint_reader.h"
#include "engine/formats/graph_location.h"
#include "engine/graph/graph.h"
#include "engine/runtime/node_ref.h"
#include "engine/runtime/runtime.h"
#include "engine/runtime/value_observer.h"

#include <unordered_set>

namespace flowstep {
namespace {

/// Finds the values of a graph's variables in a checkpoint.
class SavedValues {
public:
    explicit SavedValues(const std::string& checkpoint)
        : m_reader(prefixAt(checkpoint)), m_keys(m_reader.keysByVariable()) {}

    /// The graph's own saver knows best. Without it, a variable goes by its name. It has no value
    /// if the checkpoint lacks it.
    Tensor of(const Node& variable) const {
        const auto& places = variable.graph->savedPlaces;
        if (const auto place = places.find(variable.id);
            place != places.end() && m_reader.entries().contains(place->second.key))
            return m_reader.readSlice(place->second.key, place->second.slice);
        const auto key = m_keys.find(variable.name);
        return key != m_keys.end() ? m_reader.read(key->second) : Tensor();
    }

private:
    static std::string prefixAt(const std::string& checkpoint) {
        const std::string prefix = formats::checkpointAt(checkpoint);
        return prefix.empty() ? checkpoint : prefix;
    }

    formats::CheckpointReader m_reader;
    std::map<std::string, std::string> m_keys;
};

} // namespace

Nodes variablesOf(const Graph& graph) {
    Nodes variables;
    for (int id = 0; id < graph.nodeCount(); ++id)
        if (graph.node(id).role() == OpRole::Variable)
            variables.push_back(&graph.node(id));
    return variables;
}

Nodes initializersOf(const Nodes& variables) {
    Nodes initializers;
    std::unordered_set<const Node*> seen;
    for (Nodes pending = variables; !pending.empty();) {
        const Node& node = *pending.back();
        pending.pop_back();
        if (!seen.insert(&node).second)
            continue;
        for (const Output input : node.inputs)
            pending.push_back(input.node);
        const Variable* variable = node.graph->variableOf(node);
        if (variable != nullptr && variable->initializer != nullptr)
            pending.push_back(initializers.emplace_back(variable->initializer));
    }
    return initializers;
}

int restoreVariables(Session& session, const Nodes& variables, const std::string& checkpoint) {
    const SavedValues saved(checkpoint);
    std::vector<std::pair<const Node*, Tensor>> values;
    for (const Node* variable : variables) {
        const Tensor value = saved.of(*variable);
        if (!value.hasValue())
            continue;
        values.emplace_back(variable, value);
        const auto& shape = variable->attr<PartialShape>("shape");
        // The oldest files give every variable the shape of a scalar.
        require(value.dtype() == variable->attr<DType>("dtype") &&
                    (shape.rank() == 0 || shape.isCompatibleWith(value.shape())),
                "The checkpoint's '{}' is {} {}, but the graph's is {} {}.", variable->name,
                value.dtype(), value.shape(), variable->attr<DType>("dtype"), shape);
    }
    for (auto& [variable, value] : values)
        session.setVariable(*variable, std::exchange(value, {}));
    return static_cast<int>(values.size());
}

void reportWeights(const Graph& graph, const std::string& checkpoint, Journal& journal) {
    try {
        const SavedValues saved(checkpoint);
        for (const Node* variable : variablesOf(graph)) {
            const Tensor value = saved.of(*variable);
            if (!value.hasValue())
                continue;
            if (isLarge(value))
                journal.values->identifyForGood(value, false);
            journal.record(event::WeightsFound{refOf(*variable), summarize(value)});
        }
    } catch (const Error&) {
        return;
    }
}

int startRunners(Session& session) {
    int count = 0;
    for (const auto& runner : session.graph().runners()) {
        RunnerThreads& threads = session.runtime().runnerThreadsOf(session, *runner);
        // A program may have made the threads, and never started them.
        if (!threads.reserve() && threads.hasStarted())
            continue;
        for (const Node* op : runner->enqueueOps) {
            threads.startRunner(
                *op, nullptr, fmt::format("QueueRunnerThread-{}-{}", runner->queue->name, op->name),
                true);
            ++count;
        }
    }
    return count;
}

} // namespace flowstep
