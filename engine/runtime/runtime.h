#pragma once

#include "engine/runtime/call_sampler.h"
#include "engine/runtime/coordinator.h"
#include "engine/runtime/journal.h"
#include "engine/runtime/runner_threads.h"
#include "engine/runtime/scheduler.h"
#include "engine/runtime/session.h"

namespace flowstep {

/// Hears of runs, without the cost of a recording.
class RunObserver {
public:
    virtual ~RunObserver() = default;

    virtual void runBegins(const LogicalThread& thread) = 0;
    /// For any run, those of functions too. It may be null.
    virtual std::unique_ptr<RunProbe> probeFor(const Run& run, std::span<const Tensor> feeds) = 0;
    /// A run will not begin, since a fed value has the wrong shape.
    virtual void feedRefused(Output tensor, const Shape& fed, const Error& error) = 0;
    virtual void runFailed(const LogicalThread& thread) = 0;
    /// Comes while it still has its state. It is not on purpose if an exception has closed it.
    virtual void sessionCloses(Session& session, bool isOnPurpose) = 0;
    /// Forgets the graph's nodes and says so, unless it has something to tell of them.
    virtual bool letsGoOf(const Graph& graph) = 0;
};

/// Everything that moves while one program runs. What it hands out lives as long as it does.
///
///     Runtime runtime;
///     auto values = runtime.openSession(graph).run({{.fetches = {sum}}});
class Runtime {
public:
    /// With no sink nothing is recorded, and text goes to the process's own streams.
    explicit Runtime(std::uint64_t seed = 0, EventSink* sink = nullptr)
        : m_seed(seed), m_journal(sink), m_scheduler(seed, m_journal) {}

    std::uint64_t seed() const { return m_seed; }
    Journal& journal() { return m_journal; }
    Scheduler& scheduler() { return m_scheduler; }
    CallSampler& callSampler() { return m_callSampler; }

    /// For a process that the program has forked off. It gets other random numbers than its parent.
    void continueInChild(std::uint64_t seed);

    Session& openSession(const Graph& graph);
    Session& session(SessionId id) { return m_sessions.at(id); }
    const std::deque<Session>& sessions() const { return m_sessions; }
    Coordinator& createCoordinator();
    Coordinator& coordinator(CoordinatorId id) { return m_coordinators.at(id); }
    RunnerThreads& runnerThreadsOf(Session& session, const QueueRunner& runner);
    /// The graphs that events tell of, by id. They must outlive their use.
    std::vector<Graph*> graphs;
    /// Empties a graph that the program can no longer reach, with all that its sessions hold.
    /// Leaves one that a thread still runs or that a report will name, and tells which it did.
    bool release(Graph& graph);

    void print(ThreadId thread, event::Stream stream, std::string_view text);

    /// To the process's own stream.
    static void write(event::Stream stream, std::string_view text);
    /// Keeps a file of the program, for reports that quote its lines.
    void noteFile(event::FileLoaded file);
    const std::vector<event::FileLoaded>& files() const { return m_files; }

    /// Those that have ended, and that later datasets take up.
    std::weak_ptr<std::vector<LogicalThread*>> spareDataThreads() const {
        return m_spareDataThreads;
    }

    RunId newRunId() { return m_runCount++; }
    PlanId newPlanId() { return m_planCount++; }
    QueueId newQueueId() { return m_queueCount++; }
    std::uint64_t newBufferTag() { return ++m_bufferCount; }
    /// Counting towards a limit brings the end of an input nearer, even if no queue shows it.
    void noteCountUp() { ++m_countUps; }
    std::int64_t countUps() const { return m_countUps; }

    ProgramFunctions* functions = nullptr;
    RunObserver* observer = nullptr;
    Profiler* profiler = nullptr; ///< Of all runs.
    /// The program runs in a process that another program has started.
    bool isChildProcess = false;
    /// For the end of a program, whose sessions the user may go on with.
    bool keepsAbandonedSessions = false;
    /// For whoever looks at the graphs once the program has ended.
    bool keepsDroppedGraphs = false;

private:
    std::uint64_t m_seed;
    Journal m_journal;
    Scheduler m_scheduler;
    CallSampler m_callSampler{m_journal, m_scheduler};
    std::deque<Session> m_sessions;
    std::deque<Coordinator> m_coordinators;
    std::map<std::pair<SessionId, const QueueRunner*>, RunnerThreads> m_runnerThreads;
    std::vector<event::FileLoaded> m_files;
    RunId m_runCount = 0;
    PlanId m_planCount = 0;
    QueueId m_queueCount = 0;
    std::uint64_t m_bufferCount = 0;
    std::int64_t m_countUps = 0;
    /// The last member, so that the iterators among the others find it gone.
    std::shared_ptr<std::vector<LogicalThread*>> m_spareDataThreads =
        std::make_shared<std::vector<LogicalThread*>>();
};

} // namespace flowstep
