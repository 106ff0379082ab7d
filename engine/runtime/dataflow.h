#pragma once

#include "engine/graph/kernel_context.h"
#include "engine/runtime/plan.h"

#include <deque>
#include <memory>

namespace flowstep {

/// The values and counts of one run: which ops are ready, in which iteration of which loop. It runs
/// no kernels. Its user takes a ready task, computes the outputs and hands them to `finish`.
class Dataflow {
    struct Iteration;

public:
    /// One op in one iteration. It fits in two registers.
    struct Task {
        int op = 0;
        std::uint32_t order = 0; ///< The age of its iteration, and `writeBit` for a write.
        Iteration* iteration = nullptr;
    };

    Dataflow(const Plan& plan, std::span<const Tensor> feeds, bool listsNewTasks);
    ~Dataflow();
    Dataflow(const Dataflow&) = delete;
    Dataflow& operator=(const Dataflow&) = delete;

    bool hasReady() const { return !m_ready.empty(); }
    /// Older iterations and older ops come first, and a write only when nothing else is ready.
    Task takeReady();
    /// Lets that op be taken next, if it is ready.
    void hurry(int op) { m_hurried = op; }
    /// Makes a task that was taken, but not finished, ready again.
    void putBack(Task task);
    /// Sends the outputs on, and leaves them empty. Those of a dead task must be unset.
    void finish(const Task& task, std::span<Value> outputs);

    bool isDead(const Task& task) const;
    std::span<Value> inputs(const Task& task) const;
    /// `noId` outside loops.
    static int iterationOf(const Task& task);
    /// Tells its iteration from all others of the run.
    static std::uint32_t ageOf(const Task& task) { return task.order & ~writeBit; }
    const std::vector<Value>& fetched() const { return m_fetched; }

    /// With `listsNewTasks`, those that became ready since its user last cleared it.
    std::vector<Task> newTasks;

private:
    static constexpr std::uint32_t writeBit = 1U << 31;

    struct Frame;
    /// The output of an Enter or NextIteration, kept for an iteration that has not begun.
    struct Parcel {
        int op = 0;
        Value value;
    };

    // With `mayTake`, the sender has no more use for the value.
    void send(int op, std::span<Value> outputs, bool isDead, Iteration& to, bool mayTake = false);
    void deliver(const Plan::Edge& edge, Value* value, bool isDead, Iteration& to,
                 bool mayTake = false);
    void schedule(int op, Iteration& iteration);
    void enter(const Task& task, Value& value);
    void goRound(const Task& task, Value& value);
    Iteration& beginIteration(Frame& frame);
    void retire(Frame& innermost);
    void leave(Frame& frame);

    const Plan& m_plan;
    bool m_listsNewTasks;
    std::unique_ptr<Frame> m_root;
    std::vector<Task> m_ready; ///< A heap.
    std::vector<Value> m_fetched;
    int m_hurried = noId;
    std::uint32_t m_iterationCount = 0;
};

} // namespace flowstep
