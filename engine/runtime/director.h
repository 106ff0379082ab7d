#pragma once

#include "engine/graph/kernel_context.h"

namespace flowstep {

struct LogicalThread;
class Session;

/// Makes every choice in place of the fair policy: which thread moves, and which op of its run.
/// Under a director steps take no time, so timers fire when it chooses nobody.
class Director {
public:
    virtual ~Director() = default;

    /// The chosen thread fires one op, or runs its code as far as it next offers its turn.
    virtual LogicalThread* choose() = 0;
    /// Whether the thread that has the turn offers it before this line of the program.
    virtual bool interruptsAtLine() = 0;
    /// Comes before each kernel, also for the ops that run within another op's step.
    virtual void noteOp(Session& session, const Node& node, std::span<const Value> inputs) = 0;
};

} // namespace flowstep
