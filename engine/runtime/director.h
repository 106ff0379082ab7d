#pragma once

#include "engine/graph/kernel_context.h"
#include "engine/protocol/ids.h"

namespace flowstep {

class Lock;
struct LogicalThread;
class Session;

/// Why a program may do more than its schedules show.
enum class Doubt : std::uint8_t {
    Timing,     ///< A timer came due while a thread could move.
    Outside,    ///< A thread or a child process went on by real time.
    Randomness, ///< It drew numbers that follow from the seed.
    Clock,
    Stuck,
    ReadOnly,
    Length,
};

enum class LockUse : std::uint8_t {
    Ask,     ///< Takes it, or gets in line.
    Inspect, ///< Looks whether it is held, and perhaps takes it.
    Return,  ///< Its holder releases it.
    Free,    ///< Another thread does.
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
    virtual void noteLock(const Lock& /*lock*/, LockUse /*use*/) {}
    virtual int lastMoveOf(const LogicalThread& /*thread*/) const { return noId; }
    /// The caller would have had to wait, but for that move. If this gives true, the caller must
    /// offer its turn, so that what it does next is known to come later.
    virtual bool follows(int /*move*/) { return false; }
};

} // namespace flowstep
