#include "engine/recording/state.h"

#include <algorithm>
#include <utility>

namespace flowstep {
namespace {

using namespace event;

class StateUpdater {
public:
    StateUpdater(State& state, const Structure& structure)
        : m_state(state), m_structure(structure) {}

    void operator()(const auto& /*event*/) {}
    void operator()(const NodeAdded& node) { ++changeGraph(node.ref.graph).nodeCount; }
    void operator()(const NodeRewired& change) { changeGraph(change.ref.graph); }
    void operator()(const ShapeSet& change) { changeGraph(change.graph); }
    void operator()(const ScopeEntered& scope) { changeGraph(scope.graph); }
    void operator()(const RunnerCreated& runner) { changeGraph(runner.queue.graph); }
    void operator()(const VariableReused& reuse) { changeGraph(reuse.ref.graph); }
    void operator()(const ControlBlockEntered& block) {
        // The line is known once the step ends.
        m_state.controlBlock = block.dependencies.empty() ? SourceLine{} : SourceLine{noId, 0};
    }
    void operator()(const NameBound& binding) {
        auto& [since, old] = m_state.names[binding.name];
        if (old.kind == binding.kind && old.graph == binding.graph && old.id == binding.id &&
            old.output == binding.output)
            return;
        for (const GraphId graph : {old.graph, binding.graph})
            if (graph != noId)
                changeGraph(graph);
        since = m_state.events;
        old = binding;
    }

    void operator()(const SessionOpened& opened) {
        grownTo(m_state.sessions, opened.session).graph = opened.graph;
        grownTo(m_state.graphs, opened.graph);
        concern(opened.session);
    }
    void operator()(const SessionClosed& closed) {
        m_state.sessions.at(closed.session).isClosed = true;
    }
    void operator()(const RunBegan& began) {
        concern(began.session);
        m_state.mainRunCount += int{began.thread == mainThreadId};
        RunState& run = thread(began.thread).run;
        run.id = began.run;
        run.session = began.session;
        run.plan = began.plan;
        run.ops.reset(m_structure.plans.at(began.plan).nodes.size());
        run.feeds = began.feeds;
        run.end.reset();
        run.graphSize = m_state.graphs.at(m_state.graph).nodeCount;
    }
    void operator()(const RunEnded& ended) {
        if (RunState* run = findRun(ended.run))
            run->end = ended;
        dropHoldings([&](const Actor& holder) { return holder.run == ended.run; });
    }
    void operator()(const OpChanged& change) {
        RunState* run = findRun(change.run);
        const int place = run ? m_structure.placeInPlan(run->plan, change.node) : noId;
        if (place == noId)
            return;
        concern(run->session);
        run->ops.edit(place) = {change.state, change.iteration, change.outputs, m_state.step + 1};
        if (change.state == OpState::Done)
            dropHoldings([&](const Actor& holder) {
                return holder.run == change.run && holder.node == change.node;
            });
    }
    void operator()(const VariableWritten& write) {
        VariableState& variable = m_state.sessions.at(write.session).variables.edit(write.variable);
        if (variable.value.buffer != write.value.buffer)
            retire(variable.value.buffer);
        if (write.value.buffer != 0)
            m_state.buffers.edit(write.value.buffer) = write.value;
        variable.previous = std::exchange(variable.value, write.value);
        variable.writtenAt = m_state.step + 1;
        const Tensor& head = write.value.head;
        if (head.size() != 1 || !(isFloating(head.dtype()) || isInteger(head.dtype())))
            return;
        if (variable.history.size() == VariableState::historyLength)
            variable.history.erase(variable.history.begin());
        variable.history.push_back(static_cast<float>(head.toDouble()));
    }

    void operator()(const QueueOpened& opened) {
        QueueState& queue = grownTo(m_state.queues, opened.queue);
        if (queue.opened.queue == noId || opened.layout.isStage())
            queue = {opened};
        m_state.sessions.at(opened.session).queues[opened.node] = opened.queue;
    }
    void operator()(const ItemEnqueued& added) {
        auto& items = m_state.queues.at(added.queue).items;
        checkPosition(added.position, items.size() + 1);
        items.insert(added.position,
                     {added.item, added.components, m_state.step + 1, added.by.thread});
    }
    void operator()(const ItemTaken& taken) {
        QueueState& queue = m_state.queues.at(taken.queue);
        checkPosition(taken.position, queue.items.size());
        std::size_t gap = taken.position;
        if (queue.opened.layout.kind == QueueKind::RandomShuffle) {
            gap = queue.items.size() - 1;
            std::swap(queue.items.edit(taken.position), queue.items.edit(gap));
        }
        holding(queue, taken.by).items.push_back(queue.items.take(gap));
    }
    void operator()(const ItemsReleased& released) {
        // Delivered items stay in sight, at their op, until it resumes.
        if (released.fate == ItemFate::Delivered)
            return;
        QueueState& queue = m_state.queues.at(released.queue);
        const auto& held = holding(queue, released.by).items;
        const bool isShuffled = queue.opened.layout.kind == QueueKind::RandomShuffle;
        // Each goes to an end of the list, where no other has to move.
        for (std::size_t index = 0; released.fate == ItemFate::PutBack && index < held.size();
             ++index)
            queue.items.insert(isShuffled ? queue.items.size() : 0,
                               held[isShuffled ? index : held.size() - 1 - index]);
        std::erase_if(queue.holdings, [&](const Holding& each) { return each.by == released.by; });
    }
    void operator()(const StageChanged& change) {
        QueueState& stage = m_state.queues.at(change.queue);
        auto& items = stage.items;
        checkPosition(change.dropped, items.size() + 1);
        for (std::int64_t count = 0; count < change.dropped; ++count)
            items.take(0);
        for (const StageSlot& slot : change.changed) {
            checkPosition(slot.position, items.size() + 1);
            if (slot.position == items.size())
                items.insert(slot.position, {});
            items.edit(slot.position) = {slot.item, slot.components, slot.putAt, change.thread};
        }
        stage.untoldCount = std::max(change.size, std::ssize(items)) - std::ssize(items);
    }
    void operator()(const QueueClosed& closed) { m_state.queues.at(closed.queue).isClosed = true; }
    void operator()(const WaitersChanged& change) {
        m_state.queues.at(change.queue).waiters = change.waiters;
        if (m_state.diagnosis && std::count(m_state.diagnosis->rootQueues.begin(),
                                            m_state.diagnosis->rootQueues.end(), change.queue))
            m_state.diagnosis.reset();
    }

    void operator()(const ThreadStarted& started) { thread(started.thread); }
    void operator()(const ThreadChanged& change) { thread(change.thread).now = change; }
    void operator()(const CoordinatorChanged& change) {
        grownTo(m_state.coordinators, change.coordinator) = change;
    }
    void operator()(const StepEnded& step) {
        ++m_state.step;
        m_state.lastStep = step;
        for (const int part : {static_cast<int>(step.kind), step.thread, step.node, step.line.line})
            m_state.fingerprint =
                (m_state.fingerprint ^ static_cast<unsigned>(part)) * 0x100000001b3;
        // What was taken by hand has no op to lie at.
        dropHoldings([](const Actor& holder) { return holder.node == noId; });
        m_state.stop.reset();
        m_state.end.reset();
        if (step.line.isKnown())
            thread(step.thread).now.line = step.line;
        if (m_state.controlBlock.file == noId)
            m_state.controlBlock = step.line;
        if (m_state.diagnosis && disproves(step, *m_state.diagnosis))
            m_state.diagnosis.reset();
    }
    void operator()(const GraphOpened& /*file*/) { m_state.isByHand = true; }
    void operator()(const Chosen& choice) {
        m_state.stop.reset();
        if (choice.order.kind == OrderKind::Freeze || choice.order.kind == OrderKind::Thaw)
            thread(choice.order.thread).isFrozen = choice.order.kind == OrderKind::Freeze;
    }
    void operator()(const Stopped& stop) {
        m_state.stop = stop;
        for (const ThreadStack& stack : stop.stacks)
            if (!stack.frames.empty() &&
                (stack.thread == stop.thread || stack.frames[0].line == stop.line))
                thread(stack.thread).now.line = stack.frames[0].line;
    }
    void operator()(const Diagnosed& found) { m_state.diagnosis = found.diagnosis; }
    void operator()(const ProgramEnded& end) {
        m_state.end = end;
        m_state.isByHand = true;
        m_state.stop.reset();
        m_state.diagnosis.reset();
    }

private:
    static bool disproves(const StepEnded& step, const Diagnosis& diagnosis) {
        return diagnosis.isCertain ||
               (!diagnosis.chain.empty() && diagnosis.chain[0].thread == step.thread) ||
               (step.kind == StepKind::OpResumed &&
                std::any_of(diagnosis.rootOps.begin(), diagnosis.rootOps.end(),
                            [&](NodeRef op) { return op.node == step.node; }));
    }
    static void checkPosition(std::int64_t position, std::size_t limit) {
        if (position < 0 || position >= limit)
            fail(ErrorCode::DataLoss, "A record of the run names a queue slot that is not there.");
    }
    static Holding& holding(QueueState& queue, const Actor& actor) {
        for (Holding& each : queue.holdings)
            if (each.by == actor)
                return each;
        return queue.holdings.emplace_back(Holding{actor, {}});
    }
    GraphState& changeGraph(GraphId id) {
        GraphState& graph = grownTo(m_state.graphs, id);
        graph.changedAt = m_state.events;
        m_state.graph = id;
        return graph;
    }
    void concern(SessionId session) {
        m_state.session = session;
        m_state.graph = m_state.sessions.at(session).graph;
    }
    ThreadState& thread(ThreadId id) {
        ThreadState& found = grownTo(m_state.threads, id);
        found.now.thread = id;
        return found;
    }
    RunState* findRun(RunId id) {
        for (ThreadState& each : m_state.threads)
            if (each.run.id == id)
                return &each.run;
        return nullptr;
    }
    void dropHoldings(auto isFinished) {
        for (QueueState& queue : m_state.queues)
            std::erase_if(queue.holdings, [&](const Holding& each) { return isFinished(each.by); });
    }
    /// Forgets a buffer that its variable has left. Its aliases keep what it held last.
    void retire(std::uint64_t buffer) {
        if (m_state.buffers.find(buffer) == nullptr)
            return;
        const Shared<ValueSummary> last = m_state.buffers.take(buffer);
        const auto settle = [&](auto& list, auto values) {
            for (std::size_t index = 0; index < list.size(); ++index)
                for (std::size_t part = 0; part < (list[index].*values).size(); ++part)
                    if ((list[index].*values)[part].buffer == buffer)
                        (list.edit(index).*values)[part].takeContentOf(*last);
        };
        for (QueueState& queue : m_state.queues)
            settle(queue.items, &RecordedItem::components);
        for (ThreadState& each : m_state.threads)
            settle(each.run.ops, &OpStatus::outputs);
    }

    State& m_state;
    const Structure& m_structure;
};

} // namespace

const Holding* QueueState::holdingOf(const Actor& actor) const {
    for (const Holding& holding : holdings)
        if (holding.by == actor)
            return &holding;
    return nullptr;
}

void State::apply(const Event& event, const Structure& structure) {
    ++events;
    std::visit(StateUpdater(*this, structure), event);
}

const UncaughtError* State::error() const {
    return end && end->error ? &*end->error : stop && stop->error ? &*stop->error : nullptr;
}

const ThreadState* State::threadOf(RunId run) const {
    const auto found =
        std::ranges::find(threads, run, [](const ThreadState& each) { return each.run.id; });
    return found == threads.end() ? nullptr : &*found;
}

std::size_t State::footprintBeyond(const State& earlier) const {
    constexpr std::size_t bytesPerValue = sizeof(ValueSummary) + sizeof(Buffer) + 256;
    constexpr std::size_t bytesPerLink = 64;
    std::size_t values = names.size() + coordinators.size();
    std::size_t links = buffers.countBeyond(earlier.buffers);
    for (std::size_t id = 0; id < threads.size(); ++id) {
        const SharedList<OpStatus>& ops = threads[id].run.ops;
        values += 1 + (id < earlier.threads.size() ? ops.countBeyond(earlier.threads[id].run.ops)
                                                   : ops.size());
        links += ops.blockCount();
    }
    for (std::size_t id = 0; id < sessions.size(); ++id) {
        const auto& variables = sessions[id].variables;
        values += 1 + 3 * (id < earlier.sessions.size()
                               ? variables.countBeyond(earlier.sessions[id].variables)
                               : variables.size());
    }
    for (std::size_t id = 0; id < queues.size(); ++id) {
        const SharedList<RecordedItem>& items = queues[id].items;
        const std::size_t own =
            id < earlier.queues.size() ? items.countBeyond(earlier.queues[id].items) : items.size();
        values += 2 + own * (items.empty() ? 0 : items[0].components.size());
        links += items.blockCount();
    }
    return sizeof(State) + values * bytesPerValue + links * bytesPerLink;
}

} // namespace flowstep
