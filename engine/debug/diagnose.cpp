#include "engine/debug/diagnose.h"

#include "engine/debug/queue_use.h"
#include "engine/debug/wait_graph.h"
#include "engine/graph/graph.h"

#include <fmt/format.h>

#include <algorithm>

namespace flowstep {
namespace {

using Stop = WaitGraph::Stop;

/// The causes that one blocked op can have. Of several, the earliest here is reported.
enum class QueueCause : std::uint8_t { RunnersNotStarted, BelowMinimum, NoProducer, NoConsumer };

class Diagnostician {
public:
    Diagnostician(Runtime& runtime, ThreadId thread)
        : m_runtime(runtime), m_graph(runtime, thread), m_stops(m_graph.stops()) {}

    Diagnosis diagnose() {
        if (!explainExit() && !explainJoin() && !explainRing() && !explainQueue())
            explainThreads();
        return std::move(m_diagnosis);
    }

private:
    void conclude(const std::string& code, const std::vector<std::string>& arguments,
                  const std::string& fixVariant = {}) {
        m_diagnosis.code = code;
        m_diagnosis.cause = {"hang." + code, arguments};
        m_diagnosis.fix = {"fix." + code + fixVariant, arguments};
    }

    /// Puts the way to the stop into the chain, and marks its op and queue.
    void blame(int stop) {
        for (const int step : m_graph.pathTo(stop))
            if (m_told.insert(step).second)
                m_diagnosis.chain.push_back(linkOf(step));
        if (m_stops[stop].wait == nullptr)
            return;
        const WaitLink link = linkOf(stop);
        if (std::ranges::count(m_diagnosis.rootQueues, link.queue) == 0)
            m_diagnosis.rootQueues.push_back(link.queue);
        if (std::ranges::count(m_diagnosis.rootOps, link.op) == 0)
            m_diagnosis.rootOps.push_back(link.op);
    }

    WaitLink linkOf(int stop) const {
        return describeWait(m_runtime, *m_stops[stop].thread, m_stops[stop].wait);
    }

    void blameThoseAwaitedBy(int stop) {
        blame(stop);
        for (int other = 0; other < std::ssize(m_stops); ++other)
            if (m_stops[other].cameFrom == stop)
                blame(other);
    }

    bool explainExit() {
        if (m_stops[0].thread->activity != Activity::AwaitingExit)
            return false;
        std::vector<std::string> labels;
        for (const LogicalThread& thread : m_runtime.scheduler().threads())
            if (thread.id() != mainThreadId && !thread.isDaemon && !thread.hasEnded())
                labels.push_back(thread.label);
        conclude("threads_outlive_main", {fmt::format("{}", fmt::join(labels, ", "))});
        blameThoseAwaitedBy(0);
        return true;
    }

    bool explainJoin() {
        for (int stop = 0; stop < std::ssize(m_stops); ++stop) {
            const LogicalThread& thread = *m_stops[stop].thread;
            if (thread.activity == Activity::JoiningThreads &&
                !m_runtime.coordinator(thread.target).isStopRequested()) {
                conclude("join_without_stop", {thread.label});
                blameThoseAwaitedBy(stop);
                return true;
            }
        }
        return false;
    }

    bool explainRing() {
        const std::vector<int> ring = m_graph.findRing();
        std::vector<std::string> queues;
        for (const int stop : ring) {
            blame(stop);
            queues.push_back(m_stops[stop].wait->queue->node().name);
        }
        if (!ring.empty())
            conclude("cyclic_wait", {fmt::format("{} → {}", fmt::join(queues, " → "), queues[0])});
        return !ring.empty();
    }

    /// A runner of the queue that the op waits for, which has or has not been started.
    RunnerCrew* crewOf(const Stop& stop, bool hasStarted) const {
        Session& session = stop.thread->run->session();
        for (const auto& runner : session.graph().runners()) {
            RunnerCrew& crew = m_runtime.crewOf(session, *runner);
            if (session.findQueue(*runner->queue) == stop.wait->queue &&
                crew.hasStarted() == hasStarted)
                return &crew;
        }
        return nullptr;
    }

    QueueCause causeOf(const Stop& stop) const {
        const LiveQueue& queue = *stop.wait->queue;
        if (stop.wait->kind != event::WaiterKind::Dequeue)
            return QueueCause::NoConsumer;
        if (crewOf(stop, false) != nullptr)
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
        for (int index = 0; index < std::ssize(m_stops); ++index) {
            const Stop& stop = m_stops[index];
            if (stop.wait == nullptr)
                continue;
            last = index;
            if (stop.isRoot && (best == noId || causeOf(stop) < causeOf(m_stops[best])))
                best = index;
        }
        return best != noId ? best : last;
    }

    bool explainQueue() {
        const int root = findRootOp();
        if (root == noId)
            return false;
        const Stop& stop = m_stops[root];
        const LiveQueue& queue = *stop.wait->queue;
        const std::vector<std::string> facts{
            stop.thread->run->plan().ops[stop.wait->task.op].node->name, queue.node().name,
            std::to_string(queue.size()), std::to_string(queue.spec().layout.minAfterDequeue),
            std::to_string(queue.spec().layout.capacity)};
        switch (causeOf(stop)) {
        case QueueCause::RunnersNotStarted:
            conclude("runners_not_started", facts, whyNotStarted(*crewOf(stop, false)));
            break;
        case QueueCause::BelowMinimum:
            conclude("below_min_after_dequeue", facts);
            break;
        case QueueCause::NoProducer: {
            const RunnerCrew* crew = crewOf(stop, true);
            conclude("no_producer", facts, crew && !crew->errors().empty() ? ".failed" : "");
            break;
        }
        case QueueCause::NoConsumer:
            conclude("no_consumer", facts);
        }
        blame(root);
        for (int later = root + 1; later < std::ssize(m_stops); ++later)
            if (m_stops[later].cameFrom == root)
                blame(later);
        return true;
    }

    std::string whyNotStarted(const RunnerCrew& idle) const {
        const auto collected =
            idle.session().graph().collected<const QueueRunner*>(collection::queueRunners);
        if (std::ranges::count(collected, &idle.runner()) == 0)
            return ".uncollected";
        const auto hasStarted = [&](const QueueRunner* runner) {
            return m_runtime.crewOf(idle.session(), *runner).hasStarted();
        };
        return hasStarted(collected.front()) ? ".late" : "";
    }

    void explainThreads() {
        const int last = std::ssize(m_stops) - 1;
        const LogicalThread& thread = *m_stops[last].thread;
        const bool joinsRunner =
            thread.activity == Activity::JoiningThread &&
            m_runtime.scheduler().thread(thread.target).kind == ThreadKind::Runner;
        conclude(thread.activity == Activity::AwaitingStop || joinsRunner ? "stop_never_requested"
                                                                          : "threads_deadlocked",
                 {thread.label});
        for (int stop = 0; stop <= last; ++stop)
            blame(stop);
    }

    Runtime& m_runtime;
    WaitGraph m_graph;
    const std::vector<Stop>& m_stops;
    std::set<int> m_told;
    Diagnosis m_diagnosis;
};

} // namespace

Diagnosis diagnose(Runtime& runtime, ThreadId thread) {
    return Diagnostician(runtime, thread).diagnose();
}

} // namespace flowstep
