#pragma once

#include "engine/graph/kernel_context.h"

namespace flowstep {

struct LogicalThread;
class Session;

/// Why a program may do more than its schedules show.
enum class Doubt : std::uint8_t {
    Timing,  ///< A timer came due while a thread could move.
    Outside, ///< A thread or a child process went on by real time.
};

/// Makes every choice in place of the fair policy: which thread moves, and which op of its run.
/// Under a director timers end only when it chooses nobody, and waits are skipped.
class Director {
public:
    virtual ~Director() = default;

    /// The chosen thread fires one op, or runs its code as far as it next offers its turn.
    virtual LogicalThread* choose() = 0;
    /// Whether the thread that has the turn offers it before this line of the program.
    virtual bool interruptsAtLine() = 0;
    /// Comes before each kernel, also for the ops that run within another op's step.
    virtual void noteOp(Session& session, const Node& node, std::span<const Value> inputs) = 0;
    virtual void noteDoubt(Doubt /*doubt*/) {}
};

} // namespace flowstep
