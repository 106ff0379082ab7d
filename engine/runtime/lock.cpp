#include "engine/runtime/lock.h"

#include "engine/runtime/scheduler.h"
#include "engine/tensor/error.h"

#include <absl/cleanup/cleanup.h>

#include <algorithm>

namespace flowstep {

bool Lock::acquire(Scheduler& scheduler, std::optional<Microseconds> timeout, bool letsOthersMove) {
    const Deadline deadline = scheduler.deadlineIn(timeout);
    if (letsOthersMove)
        scheduler.spend();
    const ThreadId self = scheduler.caller().id();
    // A `Condition` tries its own lock to learn that it has it. No order can change the answer.
    note(scheduler, timeout != 0       ? LockUse::Ask
                    : m_holder == self ? LockUse::Return
                                       : LockUse::Inspect);
    if (isHeld())
        return timeout != 0 && await(scheduler, deadline);
    m_holder = self;
    if (scheduler.director != nullptr && letsOthersMove && timeout != 0 && m_releasedBy != self &&
        scheduler.director->follows(m_releaseMove))
        scheduler.spend();
    return true;
}

bool Lock::inspect(Scheduler& scheduler) const {
    note(scheduler, LockUse::Inspect);
    return isHeld();
}

void Lock::note(const Scheduler& scheduler, LockUse use) const {
    if (scheduler.director != nullptr)
        scheduler.director->noteLock(*this, use);
}

void Lock::release(Scheduler& scheduler) {
    const LogicalThread& self = scheduler.caller();
    note(scheduler, m_holder == self.id() ? LockUse::Return : LockUse::Free);
    if (!isHeld())
        fail(ErrorCode::Runtime, "release unlocked lock");
    m_releasedBy = self.id();
    m_releaseMove = scheduler.director != nullptr ? scheduler.director->lastMoveOf(self) : noId;
    // A forked process still has the waiters that it has left behind.
    std::erase_if(m_waiters, [&](ThreadId thread) { return scheduler.thread(thread).hasEnded(); });
    m_holder = m_waiters.empty() ? noId : m_waiters.front();
    if (isHeld()) {
        m_waiters.erase(m_waiters.begin());
        scheduler.wake(scheduler.thread(m_holder));
    }
}

bool Lock::await(Scheduler& scheduler, Deadline deadline) {
    const ThreadId self = scheduler.caller().id();
    const auto isInLine = [&] { return std::ranges::find(m_waiters, self) != m_waiters.end(); };
    m_waiters.push_back(self);
    // A signal's handler may raise, even once the lock has been handed over.
    absl::Cleanup giveUp = [&] {
        if (std::erase(m_waiters, self) == 0 && isHeld())
            release(scheduler);
    };
    while (isInLine() && scheduler.wait(Activity::AwaitingLock, noId, deadline)) {
    }
    std::move(giveUp).Cancel();
    return std::erase(m_waiters, self) == 0;
}

} // namespace flowstep
