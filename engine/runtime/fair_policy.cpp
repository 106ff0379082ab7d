#include "engine/runtime/fair_policy.h"

#include "engine/runtime/run.h"

#include <utility>

namespace flowstep {
namespace {

// Long enough that a student sees a small run through, and short enough to show interleaving.
constexpr int shortestBurst = 3;
constexpr int longestBurst = 10;
constexpr int burstsInLongBurst = 8;
/// A favoured thread mostly goes on until it blocks. One that never does must still let others
/// move.
constexpr int favouredBurst = 300;

bool mayMove(const LogicalThread& thread) {
    return canMove(thread) && !thread.isFrozen;
}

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

int FairPolicy::drawBurst() {
    const int burst = shortestBurst + m_random.nextWord() % (longestBurst - shortestBurst + 1);
    const bool isConsumer = m_current != nullptr && m_current->id() == mainThreadId;
    switch (preset) {
    case Preset::Fair:
        return burst;
    case Preset::Even:
        return 1;
    case Preset::Bursty:
        return burst * burstsInLongBurst;
    default:
        return isConsumer == (preset == Preset::ConsumerFirst) ? favouredBurst : 1;
    }
}

LogicalThread* FairPolicy::choose() {
    if (pinned != nullptr && canMove(*pinned))
        return pinned;
    pinned = nullptr;
    if (m_current != nullptr && mayMove(*m_current)) {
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
        if (mayMove(*candidate))
            m_current = candidate;
    }
    if (last != nullptr && mayMove(*last)) {
        if (m_current == nullptr)
            m_current = last;
        offer(*last);
    }
    m_burstLeft = drawBurst();
    return m_current;
}

} // namespace flowstep
