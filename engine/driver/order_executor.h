#pragma once

#include "engine/debug/hang_watcher.h"
#include "engine/debug/stepper.h"
#include "engine/driver/file_use.h"

namespace flowstep {

/// Carries out the user's orders, beside a program or in its place. Each order that does something
/// gets a thread that is free, so a run that blocks stays blocked beside later ones.
class OrderExecutor {
public:
    OrderExecutor(Runtime& runtime, Stepper& stepper, HangWatcher& watcher);

    /// Returns at once, with the thread that will carry the order out as its next step.
    ThreadId take(const Order& order);
    void noteStep(const event::StepEnded& step);
    /// Waits for orders, and moves the threads. No thread of a program may be left.
    [[noreturn]] void serve();

    /// An order that would do more with files is refused.
    FileAccess allowedAccess = FileAccess::None;
    /// A SavedModel is loaded with its weights. So the first order restores this checkpoint, unless
    /// it gives the variables their values itself.
    std::string checkpointToRestore;

private:
    struct OrderThread {
        LogicalThread* thread = nullptr;
        std::optional<Order> order;
    };

    void steer(const Order& order);
    OrderThread& addThread(LogicalThread& thread);
    void move(OrderThread& entry);
    void carryOut(const Order& order, LogicalThread& thread);
    bool isAllowed(const RunSignature& run);
    Session& sessionFor(const Order& order);
    RunRequest requestOf(const Order& order, const Graph& graph);
    void remark(Message message, bool isRefusal = false);

    Runtime& m_runtime;
    Stepper& m_stepper;
    HangWatcher& m_watcher;
    std::deque<OrderThread> m_threads;
    std::map<GraphId, Session*> m_ownSessions;
    Philox m_random;
    bool m_hasProgram = true;
    FileAccess m_refusedAccess = FileAccess::None; ///< What the user was last asked to allow.
    std::optional<OrderKind> m_steering;           ///< The order that has pinned a thread.
};

} // namespace flowstep
