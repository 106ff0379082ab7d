#pragma once

#include "engine/runtime/fair_policy.h"

#include <deque>
#include <map>
#include <set>

namespace flowstep {

class Director;
class Journal;

/// Lends the program's logical threads the means to run: a real thread each.
class ThreadHost {
public:
    virtual ~ThreadHost() = default;

    /// Lets `next` run, and returns when it is the turn of `self` again; with no `self`, at once.
    virtual void handOver(LogicalThread* self, LogicalThread& next) = 0;
    /// Gives threads that are outside Flowstep up to that much real time to come back.
    virtual void awaitOutsiders(Microseconds patience) = 0;
};

/// Looks out for hangs.
class StallWatcher {
public:
    virtual ~StallWatcher() = default;

    /// Nobody can move, and no timer is due. If it returns, the scheduler looks again.
    virtual void stalled() = 0;
    /// Called after every `Scheduler::ticksPerCheck` steps.
    virtual void stillMoving() = 0;
};

/// Keeps the logical threads and the virtual clock, and lets one thread move at a time. Whichever
/// thread of the program gives up its turn drives the engine until one of the program's is next.
class Scheduler {
public:
    static constexpr Microseconds stepCost = 10;
    static constexpr int ticksPerCheck = 1024;
    static constexpr int maxLiveThreads = 4096;

    /// Starts with the main thread, as the caller.
    Scheduler(std::uint64_t seed, Journal& journal);
    Scheduler(const Scheduler&) = delete;
    Scheduler& operator=(const Scheduler&) = delete;

    Microseconds clock() const { return m_clock; }
    Deadline deadlineIn(std::optional<Microseconds> delay) const;
    /// The time that the clock jumped while nobody could move.
    Microseconds skippedTime() const { return m_skippedTime; }
    /// Whether an op is firing. Python code that it calls cannot give the turn away.
    bool isInStep() const { return m_isInStep; }
    /// Fails with RuntimeError within a step.
    void requireCanWait() const;
    bool hasTimers() const { return !m_timers.empty(); }

    const std::deque<LogicalThread>& threads() const { return m_threads; }
    LogicalThread& thread(ThreadId id) { return m_threads.at(id); }
    /// The thread of the program that has the turn, or that had it last.
    LogicalThread& caller() const { return *m_caller; }
    /// A label that ends in "-" gets a number. Fails with RuntimeError past `maxLiveThreads`.
    LogicalThread& startThread(event::ThreadStarted description);

    // These change a thread and return at once.
    void setActivity(LogicalThread& thread, Activity activity, int target = noId,
                     Deadline deadline = {});
    /// Ends any wait but a run. Waits test their condition again, so a needless wake is harmless.
    void wake(LogicalThread& thread);
    void offer(LogicalThread& thread) { m_policy.offer(thread); }
    FairPolicy& policy() { return m_policy; }
    /// Whether a thread could move if it were not frozen.
    bool isHeldUp() const;
    void endThread(LogicalThread& thread);
    /// For a director. Tells whether a timer has fired.
    bool passTime(Microseconds duration);
    /// For the program. Under a director that takes a step's time, so that no two readings are
    /// equal.
    Microseconds readClock();
    /// Ends a step of the caller's line, if the line has done anything to tell of.
    void endLineStep();

    // These are for the caller, and let others move. They return false at the deadline.
    /// Spends the time of some steps. Others move if that ends the caller's burst.
    void spend(int steps = 1);
    /// The same, for a line of the program.
    void spendLine();
    /// Gives the turn to whom the policy wants, at no cost in time.
    void passTurn();
    /// Waits until it is woken.
    bool wait(Activity activity, int target = noId, Deadline deadline = {});
    /// Waits for the end of the run that the caller has just begun.
    void awaitRun();
    void sleep(Microseconds duration);
    bool join(LogicalThread& other, Deadline deadline = {});
    /// For the main thread at its end: waits for all threads that are not daemons.
    void awaitOthers();
    /// Gives the turn away for good, as the caller has ended or is outside Flowstep.
    void abandonTurn();

    /// For when all threads live in the engine: lets one move, or else the clock. False if neither
    /// can.
    bool moveOnce();

    ThreadHost* host = nullptr;
    StallWatcher* watcher = nullptr;
    Director* director = nullptr;

private:
    LogicalThread* choose();
    LogicalThread& advance();
    void move(LogicalThread& thread);
    void tick(int steps);
    void idle();
    void fireTimers();
    void endStep(event::StepKind kind, const LogicalThread& thread);

    Journal& m_journal;
    FairPolicy m_policy;
    std::deque<LogicalThread> m_threads;
    LogicalThread* m_caller = nullptr;
    std::map<std::string, int> m_labelCounts;
    std::set<std::pair<Microseconds, ThreadId>> m_timers;
    Microseconds m_clock = 0;
    Microseconds m_skippedTime = 0;
    int m_ticksToCheck = ticksPerCheck;
    bool m_isInStep = false;
    int m_liveCount = 0;
    int m_outsiderCount = 0;
};

} // namespace flowstep
