#pragma once

#include "engine/runtime/logical_thread.h"
#include "engine/tensor/philox.h"

namespace flowstep {

/// Chooses who moves next. In each round every thread that can move gets one short burst, in an
/// order and of a length that the seed decides.
class FairPolicy {
public:
    explicit FairPolicy(std::uint64_t seed) : m_random(seed, 0) {}

    /// Tells it that a thread can move.
    void offer(LogicalThread& thread);
    /// Uses up part of the burst in progress.
    void charge() { --m_burstLeft; }
    void endBurst() { m_burstLeft = 0; }
    /// Gives the thread the next burst, out of turn.
    void prefer(LogicalThread& thread);
    /// Whether the user's will keeps that thread from having the turn.
    bool overrules(const LogicalThread& thread) const {
        return pinned != nullptr ? pinned != &thread : thread.isFrozen;
    }
    /// Null if nobody can move.
    LogicalThread* choose();

    Preset preset = Preset::Fair;
    /// Has the turn for as long as it can move, even if it is frozen.
    LogicalThread* pinned = nullptr;

private:
    int drawBurst();

    Philox m_random;
    LogicalThread* m_current = nullptr;
    int m_burstLeft = 0;
    std::vector<LogicalThread*> m_thisRound;
    std::vector<LogicalThread*> m_nextRound;
};

bool canMove(const LogicalThread& thread);

} // namespace flowstep
