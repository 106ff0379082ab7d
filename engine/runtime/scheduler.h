#pragma once

#include "engine/runtime/fair_policy.h"
#include "engine/runtime/outside_world.h"
#include "engine/runtime/timers.h"

#include <atomic>
#include <deque>
#include <map>

namespace flowstep {

class Director;
class Journal;

/// Lends the program's logical threads the means to run: a real thread each.
class ThreadHost {
public:
    virtual ~ThreadHost() = default;

    /// Lets `next` run, and returns when it is the turn of `self` again; with no `self`, at once.
    virtual void handOver(LogicalThread* self, LogicalThread& next) = 0;
    /// Lets up to that much real time pass. A signal ends it early, and so does a thread that comes
    /// back from outside Flowstep.
    virtual void rest(Microseconds duration) = 0;
};

/// Looks out for hangs.
class StallWatcher {
public:
    virtual ~StallWatcher() = default;

    /// Nobody can move. Gives true if it has held the program, so that anything may have changed.
    virtual bool stalled() = 0;
    /// Called after every `Scheduler::ticksPerCheck` steps.
    virtual void stillMoving() = 0;
    /// Called a few times in each real second, whether threads move or not.
    virtual void timePasses() = 0;
    /// Whether skipped waits would only make threads poll faster.
    virtual bool isSkippingFutile() const = 0;
};

/// The debugger's say in the program's waits.
class Pacer {
public:
    virtual ~Pacer() = default;

    virtual bool skipsWait(bool isFutile) const = 0;
    /// Called often while nobody can move. It may hold the program.
    virtual void heedCommands() = 0;
    /// What the clock did in the run that is being replayed. Null outside a replay.
    virtual const std::vector<event::ClockMoved>* recordedClock() const = 0;
    /// Whether that call of a dataset's function must be recorded op by op.
    virtual bool wantsStepsOfCall(std::int64_t number, bool callsPython) const = 0;
};

/// Keeps the logical threads, and lets one of them move at a time. Whichever thread of the program
/// gives up its turn drives the engine until one of the program's is next.
class Scheduler {
public:
    static constexpr int ticksPerCheck = 1024;
    static constexpr int maxLiveThreads = 4096;

    /// Starts with the main thread, as the caller.
    Scheduler(std::uint64_t seed, Journal& journal);
    Scheduler(const Scheduler&) = delete;
    Scheduler& operator=(const Scheduler&) = delete;

    Clock& clock() { return m_clock; }
    Timers& timers() { return m_timers; }
    Deadline deadlineIn(std::optional<Microseconds> delay) { return m_clock.deadlineIn(delay); }
    /// Counts the steps, and the times that nobody could move.
    std::int64_t ticks() const { return m_ticks; }
    /// From now on, a wait for a timer takes no real time.
    void skipWaits();
    /// Skips as much of that as the outside world allows.
    void skip(Microseconds duration);
    /// Has it look for signals at the next step. A signal handler may call this.
    void alert() { m_isAlerted = true; }
    /// Whether an op is firing. Python code that it calls cannot give the turn away.
    bool isInStep() const { return m_isInStep; }
    /// Fails with RuntimeError within a step.
    void requireCanWait() const;

    const std::deque<LogicalThread>& threads() const { return m_threads; }
    LogicalThread& thread(ThreadId id) { return m_threads.at(id); }
    /// The first thread, or in a forked process the one that forked.
    LogicalThread& mainThread() const { return *m_main; }
    /// The thread of the program that has the turn, or that had it last.
    LogicalThread& caller() const { return *m_caller; }
    bool hasOutsiders() const { return m_outsiderCount > 0; }
    /// A label that ends in "-" gets a number. Fails with RuntimeError past `maxLiveThreads`.
    LogicalThread& startThread(event::ThreadStarted description);

    // These change a thread and return at once.
    void setActivity(LogicalThread& thread, Activity activity, int target = noId,
                     Deadline deadline = {});
    /// Ends any wait but a run. Waits test their condition again, so a needless wake is harmless.
    void wake(LogicalThread& thread);
    void offer(LogicalThread& thread);
    FairPolicy& policy() { return m_policy; }
    /// Whether a thread could move if it were not frozen.
    bool isHeldUp() const;
    void endThread(LogicalThread& thread);
    /// Makes the caller the main thread, with no debugger or director and with real waits.
    void continueInChild();
    /// Ends a step of the caller's line, if the line has done anything to tell of.
    void endLineStep();
    /// For Python code that must not give the turn away. It counts as being within a step.
    void keepTurnDuring(const std::function<void()>& act);
    /// Empty if there is no outside world.
    Survey survey(const LogicalThread& waiter);

    // These are for the caller, and let others move. They return false at the deadline.
    /// Takes a step. Others move if that ends the caller's burst.
    void spend();
    /// The same, for a line of the program.
    void spendLine();
    /// Gives the turn to whom the policy wants, without a step.
    void passTurn();
    /// Waits until it is woken. Throws what a signal's handler raises.
    bool wait(Activity activity, int target = noId, Deadline deadline = {});
    /// Waits for the end of the run that the caller has just begun.
    void awaitRun();
    void sleep(Microseconds duration);
    bool join(LogicalThread& other, Deadline deadline = {});
    /// For the main thread at its end: waits for all threads that are not daemons.
    void awaitOthers();
    /// Gives the turn away for good, as the caller has ended or is outside Flowstep.
    void abandonTurn();

    /// For when all threads live in the engine: lets one move, or else waits for a timer. False if
    /// there is neither.
    bool moveOnce();

    ThreadHost* host = nullptr;
    OutsideWorld* outside = nullptr;
    StallWatcher* watcher = nullptr;
    Pacer* pacer = nullptr;
    Director* director = nullptr;

private:
    LogicalThread* choose();
    LogicalThread& advance();
    void move(LogicalThread& thread);
    void tick();
    void attend();
    void idle();
    Microseconds awaitTimer();
    bool skipsWait() const;
    void rest(Microseconds duration) const;
    void endStep(event::StepKind kind, LogicalThread& thread);

    Journal& m_journal;
    FairPolicy m_policy;
    Clock m_clock;
    Timers m_timers;
    std::deque<LogicalThread> m_threads;
    LogicalThread* m_main = nullptr;
    LogicalThread* m_caller = nullptr;
    std::map<std::string, int> m_labelCounts;
    std::int64_t m_ticks = 0;
    int m_ticksToCheck = ticksPerCheck;
    Microseconds m_nextWatch = 0;
    std::atomic<bool> m_isAlerted = false;
    bool m_isInStep = false;
    bool m_hasOffer = false; ///< Somebody has become able to move.
    bool m_skipsWaits = false;
    int m_liveCount = 0;
    int m_outsiderCount = 0;
};

} // namespace flowstep
