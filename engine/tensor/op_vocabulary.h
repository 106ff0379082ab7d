#pragma once

#include <cstdint>

// What the graph and the protocol both say about ops; neither may include the other.
namespace flowstep {

/// What an op is for, as far as scheduling, diagnosis and drawing care.
enum class OpRole : std::uint8_t {
    Compute, ///< Its outputs depend on its inputs alone.
    Constant,
    Placeholder,
    Alias, ///< Passes its input's buffer on, as Identity does.
    NoOp,
    Variable, ///< A variable's storage or handle.
    Read,     ///< Looks at the variable of input 0.
    Write,    ///< Changes the variable of input 0.
    Random,
    Queue, ///< A queue's handle.
    Enqueue,
    Dequeue, ///< Takes from a queue, and may wait for it. Readers do too.
    CloseQueue,
    Handle,   ///< The handle of any other resource.
    Stateful, ///< Has any other state or side effect.
    Switch,
    Merge,
    Enter,
    Exit,
    NextIteration,
    ControlTrigger,
};

/// Whether such an op only hands out what the graph or the session holds.
inline bool onlyGivesStored(OpRole role) {
    return role == OpRole::Constant || role == OpRole::Variable || role == OpRole::Queue ||
           role == OpRole::Handle;
}

enum class QueueKind : std::uint8_t {
    Fifo,
    PaddingFifo,
    RandomShuffle,
    Priority,
    // What a stage of a dataset holds is shown as a queue. No op can put into it or take from it.
    ShuffleBuffer,
    PrefetchBuffer,
    Batch,
    Accumulator,
    Barrier,
};

struct QueueLayout {
    QueueKind kind = QueueKind::Fifo;
    std::int64_t capacity = -1; ///< Negative for no limit.
    std::int64_t minAfterDequeue = 0;

    bool isStage() const { return QueueKind::ShuffleBuffer <= kind && kind <= QueueKind::Batch; }
    /// The kind of queue that gives its items out in the same order.
    QueueKind order() const {
        return kind == QueueKind::Accumulator ? QueueKind::Fifo
               : kind == QueueKind::Barrier   ? QueueKind::Priority
                                              : kind;
    }
    bool operator==(const QueueLayout&) const = default;
};

enum class Reuse : std::uint8_t { No, Yes, Auto };

} // namespace flowstep
