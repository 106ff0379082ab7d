#include "engine/debug/diagnose.h"

#include "engine/debug/queue_use.h"
#include "engine/debug/wait_graph.h"
#include "engine/graph/graph.h"
#include "engine/protocol/catalogue.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace flowstep {
namespace {

using Vertex = WaitGraph::Vertex;

/// The causes that one blocked op can have. Of several, the earliest here is reported.
enum class QueueCause : std::uint8_t { RunnersNotStarted, BelowMinimum, NoProducer, NoConsumer };

class HangAnalyzer {
public:
    HangAnalyzer(Runtime& runtime, ThreadId thread)
        : m_runtime(runtime), m_graph(runtime, thread), m_vertices(m_graph.vertices()) {}

    Diagnosis diagnose() {
        if (!explainExit() && !explainJoin() && !explainRing() && !explainQueue())
            explainThreads();
        m_diagnosis.coordinator = findCoordinator();
        return std::move(m_diagnosis);
    }

private:
    void conclude(std::string code, Message cause, Message fix) {
        m_diagnosis.code = std::move(code);
        m_diagnosis.cause = std::move(cause);
        m_diagnosis.fix = std::move(fix);
    }

    /// Puts the way to the vertex into the chain, and marks its op and queue.
    void blame(int vertex) {
        for (const int step : m_graph.pathTo(vertex))
            if (m_told.insert(step).second)
                m_diagnosis.chain.push_back(linkOf(step));
        if (m_vertices[vertex].wait == nullptr)
            return;
        const WaitLink link = linkOf(vertex);
        if (std::ranges::count(m_diagnosis.rootQueues, link.queue) == 0)
            m_diagnosis.rootQueues.push_back(link.queue);
        if (std::ranges::count(m_diagnosis.rootOps, link.op) == 0)
            m_diagnosis.rootOps.push_back(link.op);
    }

    WaitLink linkOf(int vertex) const {
        return describeWait(m_runtime, *m_vertices[vertex].thread, m_vertices[vertex].wait);
    }

    void blameThoseAwaitedBy(int vertex) {
        blame(vertex);
        for (int other = 0; other < std::ssize(m_vertices); ++other)
            if (m_vertices[other].cameFrom == vertex)
                blame(other);
    }

    bool explainExit() {
        if (m_vertices[0].thread->activity != Activity::AwaitingExit)
            return false;
        std::vector<std::string> labels;
        for (const LogicalThread& thread : m_runtime.scheduler().threads())
            if (thread.id() != mainThreadId && !thread.isDaemon && !thread.hasEnded())
                labels.push_back(thread.label);
        conclude(
            "threads_outlive_main",
            makeMessage("hang.threads_outlive_main", fmt::format("{}", fmt::join(labels, ", "))),
            makeMessage("fix.threads_outlive_main"));
        blameThoseAwaitedBy(0);
        return true;
    }

    bool explainJoin() {
        for (int vertex = 0; vertex < std::ssize(m_vertices); ++vertex) {
            const LogicalThread& thread = *m_vertices[vertex].thread;
            if (thread.activity == Activity::JoiningThreads &&
                !m_runtime.coordinator(thread.target).isStopRequested()) {
                conclude("join_without_stop", makeMessage("hang.join_without_stop", thread.label),
                         makeMessage("fix.join_without_stop"));
                blameThoseAwaitedBy(vertex);
                return true;
            }
        }
        return false;
    }

    bool explainRing() {
        const std::vector<int> ring = m_graph.findRing();
        std::vector<std::string> queues;
        for (const int vertex : ring) {
            blame(vertex);
            queues.push_back(m_vertices[vertex].wait->queue->node().name);
        }
        if (!ring.empty())
            conclude("cyclic_wait",
                     makeMessage("hang.cyclic_wait",
                                 fmt::format("{} → {}", fmt::join(queues, " → "), queues[0])),
                     makeMessage("fix.cyclic_wait"));
        return !ring.empty();
    }

    /// A runner of the queue that the op waits for, which has or has not been started.
    RunnerThreads* runnerThreadsOf(const Vertex& vertex, bool hasStarted) const {
        Session& session = vertex.thread->run->session();
        for (const auto& runner : session.graph().runners()) {
            RunnerThreads& threads = m_runtime.runnerThreadsOf(session, *runner);
            if (session.findQueue(*runner->queue) == vertex.wait->queue &&
                threads.hasStarted() == hasStarted)
                return &threads;
        }
        return nullptr;
    }

    QueueCause causeOf(const Vertex& vertex) const {
        const LiveQueue& queue = *vertex.wait->queue;
        if (vertex.wait->kind != event::WaiterKind::Dequeue)
            return QueueCause::NoConsumer;
        if (runnerThreadsOf(vertex, false) != nullptr)
            return QueueCause::RunnersNotStarted;
        return queue.spec().layout.kind == QueueKind::RandomShuffle && queue.size() > 0
                   ? QueueCause::BelowMinimum
                   : QueueCause::NoProducer;
    }

    /// The root with the earliest cause. Where the waits end at a lock or a join instead, the last
    /// blocked op before that.
    int findRootOp() const {
        int best = noId;
        int last = noId;
        for (int index = 0; index < std::ssize(m_vertices); ++index) {
            const Vertex& vertex = m_vertices[index];
            if (vertex.wait == nullptr)
                continue;
            last = index;
            if (vertex.isRoot && (best == noId || causeOf(vertex) < causeOf(m_vertices[best])))
                best = index;
        }
        return best != noId ? best : last;
    }

    bool explainQueue() {
        const int root = findRootOp();
        if (root == noId)
            return false;
        const Vertex& vertex = m_vertices[root];
        const LiveQueue& queue = *vertex.wait->queue;
        const std::string& op = vertex.thread->run->plan().ops[vertex.wait->task.op].node->name;
        const std::string& name = queue.node().name;
        const QueueLayout& layout = queue.spec().layout;
        switch (causeOf(vertex)) {
        case QueueCause::RunnersNotStarted:
            conclude("runners_not_started", makeMessage("hang.runners_not_started", op, name),
                     howToStart(*runnerThreadsOf(vertex, false)));
            break;
        case QueueCause::BelowMinimum:
            conclude("below_min_after_dequeue",
                     makeMessage("hang.below_min_after_dequeue", op, name, queue.size(),
                                 layout.minAfterDequeue),
                     makeMessage("fix.below_min_after_dequeue", op, name));
            break;
        case QueueCause::NoProducer: {
            const RunnerThreads* threads = runnerThreadsOf(vertex, true);
            const bool hasFailed = threads != nullptr && !threads->errors().empty();
            conclude("no_producer", makeMessage("hang.no_producer", op, name),
                     hasFailed ? makeMessage("fix.no_producer.failed", op, name)
                     : layout.kind == QueueKind::Accumulator
                         ? makeMessage("fix.no_producer.accumulator", op, name)
                     : layout.kind == QueueKind::Barrier
                         ? makeMessage("fix.no_producer.barrier", op, name)
                         : makeMessage("fix.no_producer", op, name));
            break;
        }
        case QueueCause::NoConsumer:
            conclude("no_consumer",
                     makeMessage("hang.no_consumer", op, name, queue.size(), layout.minAfterDequeue,
                                 layout.capacity),
                     makeMessage("fix.no_consumer", op, name));
        }
        blame(root);
        for (int later = root + 1; later < std::ssize(m_vertices); ++later)
            if (m_vertices[later].cameFrom == root)
                blame(later);
        return true;
    }

    Message howToStart(const RunnerThreads& idle) const {
        const auto collected =
            idle.session().graph().collected<const QueueRunner*>(collection::queueRunners);
        if (std::ranges::count(collected, &idle.runner()) == 0)
            return makeMessage("fix.runners_not_started.uncollected");
        const auto hasStarted = [&](const QueueRunner* runner) {
            return m_runtime.runnerThreadsOf(idle.session(), *runner).hasStarted();
        };
        return hasStarted(collected.front()) ? makeMessage("fix.runners_not_started.late")
                                             : makeMessage("fix.runners_not_started");
    }

    void explainThreads() {
        // The wait that counts is the one at the end of the joins. Others may be an idle pool's.
        const LogicalThread* thread = m_vertices[0].thread;
        const LogicalThread* joined = nullptr;
        for (std::size_t count = 0; count < m_vertices.size(); ++count) {
            joined = thread->activity == Activity::JoiningThread
                         ? &m_runtime.scheduler().thread(thread->target)
                         : nullptr;
            if (joined == nullptr || canMove(*joined) || joined->deadline ||
                joined->activity == Activity::Outside)
                break;
            thread = std::exchange(joined, nullptr);
        }
        if (joined != nullptr && joined->activity == Activity::AwaitingStop)
            thread = joined;
        if (thread->activity == Activity::AwaitingStop ||
            (joined != nullptr && joined->kind == ThreadKind::Runner))
            conclude("stop_never_requested",
                     makeMessage("hang.stop_never_requested", thread->label),
                     makeMessage("fix.stop_never_requested"));
        else if (joined != nullptr)
            conclude("thread_never_ends",
                     makeMessage("hang.thread_never_ends", thread->label, joined->label),
                     makeMessage("fix.thread_never_ends", thread->label, joined->label));
        else
            conclude("threads_deadlocked", makeMessage("hang.threads_deadlocked", thread->label),
                     makeMessage("fix.threads_deadlocked"));
        for (int vertex = 0; vertex < std::ssize(m_vertices); ++vertex)
            blame(vertex);
    }

    /// One that has not stopped, and that a waiting thread waits for or belongs to.
    CoordinatorId findCoordinator() const {
        const auto coordinatorOf = [](const LogicalThread& thread) {
            const bool awaitsOne = thread.activity == Activity::AwaitingStop ||
                                   thread.activity == Activity::JoiningThreads;
            return awaitsOne ? thread.target : thread.coordinator;
        };
        for (const Vertex& vertex : m_vertices) {
            const LogicalThread& thread = *vertex.thread;
            const CoordinatorId id = coordinatorOf(thread.activity == Activity::JoiningThread
                                                       ? m_runtime.scheduler().thread(thread.target)
                                                       : thread);
            if (id != noId && !m_runtime.coordinator(id).isStopRequested())
                return id;
        }
        return noId;
    }

    Runtime& m_runtime;
    WaitGraph m_graph;
    const std::vector<Vertex>& m_vertices;
    std::set<int> m_told;
    Diagnosis m_diagnosis;
};

} // namespace

Diagnosis diagnose(Runtime& runtime, ThreadId thread) {
    return HangAnalyzer(runtime, thread).diagnose();
}

} // namespace flowstep
