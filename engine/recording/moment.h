#pragma once

#include "engine/recording/state.h"

#include <memory>
#include <span>

namespace flowstep {

/// A recording as seen from one step: nothing that came later shows.
class Moment {
public:
    Moment(std::shared_ptr<const Structure> structure, State state, std::vector<Event> stepEvents);

    const Structure& structure() const { return *m_structure; }
    const State& state() const { return m_state; }

    /// The events of one kind that the step consists of.
    template <class T>
    std::vector<const T*> happened() const {
        std::vector<const T*> found;
        for (const Event& event : m_stepEvents)
            if (const T* wanted = std::get_if<T>(&event))
                found.push_back(wanted);
        return found;
    }
    /// The part of a list of the structure that is known by now.
    template <class T>
    std::span<const Stamped<T>> soFar(const std::vector<Stamped<T>>& list) const {
        std::span<const Stamped<T>> known(list);
        while (!known.empty() && known.back().since > m_state.events)
            known = known.first(known.size() - 1);
        return known;
    }

    int nodeCount(GraphId graph) const;
    bool has(NodeRef ref) const { return ref.node >= 0 && ref.node < nodeCount(ref.graph); }
    const event::NodeAdded& node(NodeRef ref) const;
    const GraphStructure& graph(GraphId graph) const;
    /// Differs between two moments whenever the graph's nodes, scopes or Python names do.
    EventNumber changedAt(GraphId graph) const;
    /// The op that this step fired, blocked or resumed, if any.
    NodeRef nodeOfStep() const;
    /// The text of a line, or nothing.
    std::string_view sourceText(SourceLine line) const;

    /// The Python names now bound to a node or its outputs, oldest first.
    std::span<const event::NameBound> bindingsOf(NodeRef ref) const;
    /// The first few of those names, parted by commas.
    std::string pythonNames(NodeRef ref) const;
    /// How often `get_variable` has found the variable.
    int reuseCount(NodeRef ref) const;
    /// The oldest Python name of a session, thread or coordinator, or nothing.
    std::string pythonName(event::SubjectKind kind, int id) const;
    /// What the user would call it: its Python name, or else its name in the graph.
    std::string nameOf(NodeRef ref) const;
    /// Likewise. The read of a variable goes by the variable's name.
    std::string nameOf(GraphId graph, Port port) const;
    /// The variable that the node is the plain read of, or `noId`.
    NodeId variableReadBy(NodeRef ref) const;
    std::string threadLabel(ThreadId thread) const;

    /// Whether the thread carries out the user's orders, and no program.
    bool isHand(ThreadId thread) const;
    GraphId graphOf(const RunState& run) const;
    NodeRef nodeOf(const event::Actor& actor) const;
    NodeRef nodeOf(const QueueState& queue) const;
    /// The present or last run of a thread, which may be a run with no id.
    const RunState& runOf(ThreadId thread) const;
    /// Null for a node outside the run.
    const OpStatus* statusIn(const RunState& run, NodeId node) const;
    /// What was fed to the port or came out of it; null if nothing has yet.
    const ValueSummary* valueIn(const RunState& run, Port port) const;
    /// What the port has now: a variable's value, a constant, or its value in the run of the
    /// preferred thread, or else in the run where it got one last. It may be none.
    ValueSummary valueAt(SessionId session, GraphId graph, Port port, ThreadId preferred) const;
    /// The value as it is now: an alias of a variable follows the writes to it.
    ValueSummary current(ValueSummary value) const;
    std::vector<ValueSummary> current(std::vector<ValueSummary> values) const;

    // Null until the session has first used them.
    const VariableState* variable(SessionId session, NodeId node) const;
    const QueueState* queue(SessionId session, NodeId node) const;
    /// What the checkpoint beside a graph file holds for the variable, or null.
    const ValueSummary* checkpointValue(NodeRef variable) const;

    struct Wait {
        const QueueState* queue;
        const event::Waiter* waiter;
    };
    /// The ops of a thread that wait at queues.
    std::vector<Wait> waitsOf(ThreadId thread) const;

private:
    std::shared_ptr<const Structure> m_structure;
    State m_state;
    std::vector<Event> m_stepEvents;
    std::map<NodeRef, std::vector<event::NameBound>> m_bindings;
};

} // namespace flowstep
