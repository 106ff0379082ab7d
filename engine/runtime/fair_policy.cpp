#include "engine/runtime/fair_policy.h"

#include "engine/runtime/run.h"

#include <utility>

namespace flowstep {
namespace {

// Long enough that a student sees a small run through, and short enough to show interleaving.
constexpr int shortestBurst = 3;
constexpr int longestBurst = 10;

} // namespace

bool canMove(const LogicalThread& thread) {
    return thread.activity == Activity::Ready ||
           (thread.activity == Activity::InRun && thread.run->hasReadyOp());
}

void FairPolicy::offer(LogicalThread& thread) {
    if (&thread != m_current && !std::exchange(thread.awaitsTurn, true))
        m_nextRound.push_back(&thread);
}

void FairPolicy::prefer(LogicalThread& thread) {
    if (LogicalThread* last = std::exchange(m_current, &thread); last != nullptr && canMove(*last))
        offer(*last);
    m_burstLeft = longestBurst;
}

LogicalThread* FairPolicy::choose() {
    if (m_current != nullptr && canMove(*m_current)) {
        const bool isAlone = m_thisRound.empty() && m_nextRound.empty();
        if (m_burstLeft > 0 || isAlone)
            return m_current;
    }
    LogicalThread* last = std::exchange(m_current, nullptr);
    while (m_current == nullptr && !(m_thisRound.empty() && m_nextRound.empty())) {
        if (m_thisRound.empty())
            m_thisRound.swap(m_nextRound);
        std::swap(m_thisRound[m_random.nextWord() % m_thisRound.size()], m_thisRound.back());
        LogicalThread* candidate = m_thisRound.back();
        m_thisRound.pop_back();
        candidate->awaitsTurn = false;
        if (canMove(*candidate))
            m_current = candidate;
    }
    if (last != nullptr && canMove(*last)) {
        if (m_current == nullptr)
            m_current = last;
        offer(*last);
    }
    m_burstLeft = shortestBurst + m_random.nextWord() % (longestBurst - shortestBurst + 1);
    return m_current;
}

} // namespace flowstep
