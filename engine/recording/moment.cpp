#include "engine/recording/moment.h"
#include "engine/recording/op_kinds.h"

#include <algorithm>

namespace flowstep {

using namespace event;

namespace {

template <class T>
const T& elementOrEmpty(const auto& list, int id) {
    static const T empty;
    return id >= 0 && id < list.size() ? list[id] : empty;
}

} // namespace

Moment::Moment(std::shared_ptr<const Structure> structure, State state,
               std::vector<Event> stepEvents)
    : m_structure(std::move(structure)), m_state(std::move(state)),
      m_stepEvents(std::move(stepEvents)) {
    std::map<EventNumber, const NameBound*> byAge;
    for (const auto& [name, binding] : m_state.names)
        if (binding.value.graph != noId && binding.value.kind != SubjectKind::Session)
            byAge[binding.since] = &binding.value;
    for (const auto& [since, binding] : byAge)
        m_bindings[{binding->graph, binding->id}].push_back(*binding);
}

int Moment::nodeCount(GraphId graph) const {
    return elementOrEmpty<GraphState>(m_state.graphs, graph).nodeCount;
}

EventNumber Moment::changedAt(GraphId graph) const {
    return elementOrEmpty<GraphState>(m_state.graphs, graph).changedAt;
}

NodeRef Moment::nodeOfStep() const {
    return {graphOf(runOf(m_state.lastStep.thread)), m_state.lastStep.node};
}

const GraphStructure& Moment::graph(GraphId graph) const {
    return elementOrEmpty<GraphStructure>(m_structure->graphs, graph);
}

const NodeAdded& Moment::node(NodeRef ref) const {
    static const NodeAdded none;
    return has(ref) ? soFar(graph(ref.graph).nodes[ref.node]).back().value : none;
}

std::string_view Moment::sourceText(SourceLine line) const {
    std::string_view rest = elementOrEmpty<FileLoaded>(m_structure->files, line.file).text;
    for (int number = 1; number < line.line; ++number) {
        const std::size_t end = rest.find('\n');
        if (end == std::string_view::npos)
            return {};
        rest.remove_prefix(end + 1);
    }
    return line.isKnown() ? rest.substr(0, rest.find('\n')) : std::string_view();
}

std::span<const NameBound> Moment::bindingsOf(NodeRef ref) const {
    const auto found = m_bindings.find(ref);
    return found == m_bindings.end() ? std::span<const NameBound>() : found->second;
}

std::string Moment::pythonNames(NodeRef ref) const {
    constexpr std::size_t mostNames = 3;
    const auto bindings = bindingsOf(ref);
    std::string names;
    for (const NameBound& binding : bindings.first(std::min(bindings.size(), mostNames)))
        names += (names.empty() ? "" : ", ") + binding.name;
    return names;
}

int Moment::reuseCount(NodeRef ref) const {
    const auto reuses = soFar(graph(ref.graph).reuses);
    return static_cast<int>(std::count_if(
        reuses.begin(), reuses.end(), [&](const auto& reuse) { return reuse.value.ref == ref; }));
}

std::string Moment::pythonName(SubjectKind kind, int id) const {
    const Stamped<NameBound>* oldest = nullptr;
    for (const auto& [name, binding] : m_state.names)
        if (binding.value.kind == kind && binding.value.id == id &&
            (!oldest || binding.since < oldest->since))
            oldest = &binding;
    return oldest ? oldest->value.name : std::string();
}

std::string Moment::nameOf(NodeRef ref) const {
    const NodeAdded& named = node(ref);
    for (const NameBound& binding : bindingsOf(ref))
        if (binding.kind != SubjectKind::Tensor || named.outputs.size() == 1)
            return binding.name;
    return std::string(withoutOuterCalls(named.name));
}

std::string Moment::nameOf(GraphId graph, Port port) const {
    const NodeRef ref{graph, port.node};
    for (const NameBound& binding : bindingsOf(ref))
        if (binding.kind != SubjectKind::Op && binding.output == port.index)
            return binding.name;
    // TensorFlow 2 names a signature's tensors for itself, and its user knows them by their keys.
    for (const event::Signature& signature : m_structure->graphFile
                                                 ? std::span(m_structure->graphFile->signatures)
                                                 : std::span<const event::Signature>())
        for (const auto* ports : {&signature.inputs, &signature.outputs})
            for (const event::NamedPort& named : *ports)
                if (named.port == port && (node(ref).type.ends_with("PartitionedCall") ||
                                           node(ref).name.starts_with(signature.name + "_")))
                    return named.name;
    if (const NodeId variable = variableReadBy(ref); variable != noId)
        return nameOf({graph, variable});
    return port.index == 0 ? nameOf(ref) : fmt::format("{}:{}", nameOf(ref), port.index);
}

NodeId Moment::variableReadBy(NodeRef ref) const {
    const NodeAdded& reader = node(ref);
    if (reader.inputs.size() != 1)
        return noId;
    const NodeAdded& source = node({ref.graph, reader.inputs[0].node});
    const bool isRead = reader.type == "ReadVariableOp" || reader.name == source.name + "/read";
    return source.role == OpRole::Variable && isRead ? source.ref.node : noId;
}

std::string Moment::threadLabel(ThreadId thread) const {
    const std::string& label = elementOrEmpty<ThreadStarted>(m_structure->threads, thread).label;
    return label.empty() && thread == mainThreadId ? "main" : label;
}

bool Moment::isHand(ThreadId thread) const {
    return thread == mainThreadId
               ? m_state.isByHand && !m_state.end
               : elementOrEmpty<ThreadStarted>(m_structure->threads, thread).kind ==
                     ThreadKind::Hand;
}

GraphId Moment::graphOf(const RunState& run) const {
    return elementOrEmpty<SessionState>(m_state.sessions, run.session).graph;
}

NodeRef Moment::nodeOf(const Actor& actor) const {
    return {graphOf(runOf(actor.thread)), actor.node};
}

NodeRef Moment::nodeOf(const QueueState& queue) const {
    return {elementOrEmpty<SessionState>(m_state.sessions, queue.opened.session).graph,
            queue.opened.node};
}

const RunState& Moment::runOf(ThreadId thread) const {
    return elementOrEmpty<ThreadState>(m_state.threads, thread).run;
}

const OpStatus* Moment::statusIn(const RunState& run, NodeId node) const {
    const int place = m_structure->placeInPlan(run.plan, node);
    return place == noId ? nullptr : &run.ops[place];
}

const ValueSummary* Moment::valueIn(const RunState& run, Port port) const {
    if (run.plan == noId)
        return nullptr;
    const auto& fed = m_structure->plans[run.plan].feeds;
    const std::size_t feed = std::find(fed.begin(), fed.end(), port) - fed.begin();
    if (feed < run.feeds.size())
        return &run.feeds[feed];
    const OpStatus* status = statusIn(run, port.node);
    if (!status || port.index >= status->outputs.size() || !status->outputs[port.index].hasValue())
        return nullptr;
    return &status->outputs[port.index];
}

ValueSummary Moment::valueAt(SessionId session, GraphId graph, Port port,
                             ThreadId preferred) const {
    if (const VariableState* held = variable(session, port.node))
        return held->value;
    const ValueSummary* latest = nullptr;
    StepNumber latestAt = noId;
    for (const ThreadState& thread : m_state.threads) {
        const ValueSummary* value =
            thread.run.session == session ? valueIn(thread.run, port) : nullptr;
        if (value == nullptr)
            continue;
        if (thread.now.thread == preferred)
            return current(*value);
        // A feed has no step.
        const OpStatus* status = statusIn(thread.run, port.node);
        if (const StepNumber firedAt = status != nullptr ? status->changedAt : 0;
            firedAt > latestAt) {
            latest = value;
            latestAt = firedAt;
        }
    }
    return latest != nullptr ? current(*latest) : node({graph, port.node}).constant;
}

std::vector<ValueSummary> Moment::current(std::vector<ValueSummary> values) const {
    for (ValueSummary& value : values)
        value = current(std::move(value));
    return values;
}

ValueSummary Moment::current(ValueSummary value) const {
    if (const ValueSummary* written = m_state.buffers.find(value.buffer))
        value.takeContentOf(*written);
    return value;
}

const VariableState* Moment::variable(SessionId session, NodeId node) const {
    return elementOrEmpty<SessionState>(m_state.sessions, session).variables.find(node);
}

const QueueState* Moment::queue(SessionId session, NodeId node) const {
    const auto& queues = elementOrEmpty<SessionState>(m_state.sessions, session).queues;
    const auto found = queues.find(node);
    return found == queues.end() ? nullptr : &m_state.queues[found->second];
}

const ValueSummary* Moment::checkpointValue(NodeRef variable) const {
    const auto& values = graph(variable.graph).checkpointValues;
    const auto found = values.find(variable.node);
    return found == values.end() ? nullptr : &found->second;
}

std::vector<Moment::Wait> Moment::waitsOf(ThreadId thread) const {
    std::vector<Wait> waits;
    for (const QueueState& queue : m_state.queues)
        for (const Waiter& waiter : queue.waiters)
            if (waiter.actor.thread == thread)
                waits.push_back({&queue, &waiter});
    return waits;
}

} // namespace flowstep
