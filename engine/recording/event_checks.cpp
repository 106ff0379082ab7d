#include "engine/recording/event_checks.h"

#include "engine/protocol/thumbnail.h"

#include <algorithm>
#include <cmath>

namespace flowstep {
namespace {

using namespace event;

void expectThat(bool holds) {
    if (!holds) [[unlikely]]
        fail(ErrorCode::DataLoss, "A record of the run does not fit those before it.");
}

constexpr std::tuple lastValues{OpRole::ControlTrigger,
                                QueueKind::Barrier,
                                Reuse::Auto,
                                SubjectKind::Coordinator,
                                OpState::Failed,
                                ItemFate::Lost,
                                WaiterKind::Dequeue,
                                ThreadKind::Data,
                                Activity::Idle,
                                Stream::Error,
                                StepKind::ThreadEnded,
                                StopReason::Frozen,
                                OrderKind::Evaluate,
                                Preset::ConsumerFirst,
                                BreakKind::NonFinite,
                                Relation::AtLeast,
                                CurveKind::SummaryImage,
                                ErrorCode::NotImplemented};

class EventChecker {
public:
    EventChecker(const State& state, const Structure& structure)
        : m_state(state), m_structure(structure) {}

    template <class T>
    void walk(const T& value) const {
        if constexpr (std::is_same_v<T, DType>) {
            expectThat(value == DType::Invalid || byteWidth(value) > 0 || value == DType::String ||
                       isHandle(value));
        } else if constexpr (std::is_enum_v<T>) {
            expectThat(value <= std::get<T>(lastValues));
        } else if constexpr (std::is_aggregate_v<T>) {
            walkFields(value, fieldsOf<T>);
        }
        check(value);
    }
    template <class T>
    void walk(const std::vector<T>& list) const {
        for (const T& item : list)
            walk(item);
    }
    template <class T>
    void walk(const std::optional<T>& value) const {
        if (value)
            walk(*value);
    }

private:
    template <class... Fields>
    void walkFields(const auto& value, FieldList<Fields...> /*list*/) const {
        (walk(value.*Fields::member), ...);
    }

    static bool isIn(int id, const auto& list) { return id >= 0 && id < std::ssize(list); }
    bool has(NodeRef ref) const {
        return isIn(ref.graph, m_structure.graphs) &&
               isIn(ref.node, m_structure.graphs[ref.graph].nodes);
    }
    const NodeAdded& node(NodeRef ref) const {
        expectThat(has(ref));
        return m_structure.graphs[ref.graph].nodes[ref.node].back().value;
    }
    void nodes(GraphId graph, const std::vector<NodeId>& ids) const {
        for (const NodeId id : ids)
            node({graph, id});
    }
    void ports(GraphId graph, const std::vector<Port>& list) const {
        for (const Port port : list)
            expectThat(isIn(port.index, node({graph, port.node}).outputs));
    }
    void thread(ThreadId id) const { expectThat(isIn(id, m_structure.threads)); }
    void queue(QueueId id) const { expectThat(isIn(id, m_state.queues)); }
    GraphId graphOf(SessionId session) const {
        expectThat(isIn(session, m_state.sessions));
        return m_state.sessions[session].graph;
    }
    /// Each kind of thing is numbered in the order of its making.
    static void next(int id, const auto& list) { expectThat(id >= 0 && id <= std::ssize(list)); }
    void edges(const NodeAdded& added) const {
        ports(added.ref.graph, added.inputs);
        nodes(added.ref.graph, added.controlInputs);
        expectThat(!added.inputs.empty() ||
                   (added.role != OpRole::CloseQueue && added.role != OpRole::Enqueue));
    }

    void check(const auto& /*other*/) const {}
    static void check(const PartialShape& shape) {
        expectThat(!shape.hasRank() || std::ranges::all_of(shape.dims(), [](std::int64_t size) {
            return size >= unknownSize;
        }));
    }
    static void check(const SourceLine& line) { expectThat(line.file >= noId && line.line >= 0); }
    static void check(const ValueSummary& value) {
        const std::int64_t count = std::min(value.shape.elementCount(), ValueSummary::maxElements);
        const bool hasHead = value.hasValue() && !isHandle(value.dtype);
        expectThat(hasHead ? value.head.dtype() == value.dtype && value.head.size() == count
                           : !value.head.hasValue());
        if (!value.thumbnail.empty())
            expectThat(
                value.thumbnail.size() ==
                thumbnailSizeFor(value.dtype, value.shape).value_or(ThumbnailSize()).bytes());
        if (const Statistics* statistics = value.statistics.get())
            expectThat(!statistics->hasRange() ||
                       statistics->histogram.size() == Statistics::binCount);
    }
    void check(const FileLoaded& file) const { next(file.file, m_structure.files); }
    void check(const NodeAdded& added) const {
        expectThat(!added.outputs.empty() ||
                   (added.role != OpRole::Variable && added.role != OpRole::Constant &&
                    added.role != OpRole::Placeholder && !added.queue));
        // In a file, an edge of a loop comes before its source.
        if (!m_structure.isOpening())
            edges(added);
    }
    void check(const GraphOpening& /*opening*/) const {
        expectThat(m_state.step == 0 && !m_structure.graphFile && m_structure.graphPath.empty());
    }
    void check(const NamedPort& named) const {
        expectThat(has({0, named.port.node}) &&
                   isIn(named.port.index, m_structure.graphs[0].node(named.port.node).outputs));
    }
    void check(const GraphOpened& /*opened*/) const {
        for (const GraphStructure& graph : m_structure.graphs)
            for (const auto& versions : graph.nodes)
                edges(versions.back().value);
    }
    void check(const NodeRewired& change) const {
        // The head of a loop in a file gains the edge that comes back to it.
        expectThat(change.inputs.size() >= node(change.ref).inputs.size());
        ports(change.ref.graph, change.inputs);
        nodes(change.ref.graph, change.controlInputs);
    }
    void check(const ShapeSet& change) const { ports(change.graph, {change.port}); }
    void check(const NameBound& name) const {
        if (name.kind <= SubjectKind::Queue)
            node({name.graph, name.id});
        if (name.kind == SubjectKind::Tensor)
            ports(name.graph, {{name.id, name.output}});
    }
    void check(const ControlBlockEntered& block) const { nodes(block.graph, block.dependencies); }
    void check(const VariableCreated& variable) const {
        ports(variable.ref.graph, {{variable.ref.node}});
    }
    void check(const VariableReused& reuse) const { node(reuse.ref); }
    void check(const WeightsFound& found) const { node(found.variable); }
    void check(const Collected& item) const { node(item.ref); }
    void check(const RunnerCreated& runner) const {
        node(runner.queue);
        nodes(runner.queue.graph, runner.enqueueOps);
    }
    void check(const SessionOpened& opened) const {
        expectThat(opened.session == std::ssize(m_state.sessions));
    }
    void check(const SessionClosed& closed) const { graphOf(closed.session); }
    void check(const PlanMade& plan) const {
        expectThat(plan.plan >= std::ssize(m_structure.plans));
        nodes(plan.graph, plan.nodes);
        nodes(plan.graph, plan.targets);
        ports(plan.graph, plan.feeds);
        ports(plan.graph, plan.fetches);
    }
    void check(const RunBegan& began) const {
        thread(began.thread);
        expectThat(began.run >= 0 && isIn(began.plan, m_structure.plans));
        const PlanMade& plan = m_structure.plans[began.plan];
        expectThat(plan.graph == graphOf(began.session) && plan.feeds.size() == began.feeds.size());
    }
    void check(const RunEnded& ended) const {
        const ThreadState* owner = m_state.threadOf(ended.run);
        expectThat(ended.run >= 0 && owner != nullptr);
        expectThat(ended.fetches.size() ==
                   (ended.failure ? 0 : m_structure.plans[owner->run.plan].fetches.size()));
    }
    void check(const VariableWritten& write) const {
        node({graphOf(write.session), write.variable});
    }
    void check(const QueueOpened& opened) const {
        expectThat(node({graphOf(opened.session), opened.node}).queue.has_value());
    }
    void check(const Actor& actor) const { thread(actor.thread); }
    void check(const ItemEnqueued& added) const { queue(added.queue); }
    void check(const ItemTaken& taken) const { queue(taken.queue); }
    void check(const ItemsReleased& released) const { queue(released.queue); }
    void check(const QueueClosed& closed) const { queue(closed.queue); }
    void check(const WaitersChanged& change) const { queue(change.queue); }
    void check(const StageChanged& change) const {
        queue(change.queue);
        thread(change.thread);
    }
    void check(const Stopped& stop) const {
        if (stop.thread != noId)
            thread(stop.thread);
    }
    void check(const ThreadStarted& started) const { next(started.thread, m_structure.threads); }
    void check(const ThreadFailed& failure) const { thread(failure.thread); }
    void check(const ThreadChanged& change) const { thread(change.thread); }
    void check(const CoordinatorChanged& change) const {
        next(change.coordinator, m_state.coordinators);
    }
    void check(const StepEnded& step) const {
        thread(step.thread);
        expectThat(!m_structure.isOpening());
    }
    void check(const ThreadStack& stack) const { thread(stack.thread); }
    void check(const Diagnosis& diagnosis) const {
        for (const QueueId id : diagnosis.rootQueues)
            queue(id);
    }
    void check(const Finding& finding) const {
        for (const auto* list : {&finding.nodes, &finding.path})
            for (const NodeRef ref : *list)
                node(ref);
    }
    void check(const UncaughtError& error) const {
        expectThat(error.finding == noId || isIn(error.finding, m_structure.findings));
    }
    void check(const CurveAdded& curve) const {
        for (const NodeRef ref : curve.nodes)
            node(ref);
    }
    static void check(const HistogramAdded& histogram) {
        expectThat(histogram.bins.size() == HistogramAdded::binCount &&
                   std::isfinite(histogram.least) && std::isfinite(histogram.greatest) &&
                   histogram.least <= histogram.greatest);
    }

    const State& m_state;
    const Structure& m_structure;
};

} // namespace

void checkEvent(const Event& event, const State& state, const Structure& structure) {
    std::visit([&](const auto& record) { EventChecker(state, structure).walk(record); }, event);
}

void checkRehearsal(const SavedRehearsal& rehearsal) {
    EventChecker(State(), Structure()).walk(rehearsal);
}

} // namespace flowstep
