#pragma once

#include "engine/runtime/director.h"
#include "engine/runtime/logical_thread.h"

namespace flowstep {

class Scheduler;

/// `threading.Lock`. It goes straight to the longest waiter, so that none starves.
class Lock {
public:
    /// For the calling thread. With a timeout of 0 it only tries.
    bool acquire(Scheduler& scheduler, std::optional<Microseconds> timeout, bool letsOthersMove);
    /// Any thread may. Fails with RuntimeError if it is not held.
    void release(Scheduler& scheduler);
    bool isHeld() const { return m_holder != noId; }
    /// The same, as the program asks it.
    bool inspect(Scheduler& scheduler) const;

private:
    void note(const Scheduler& scheduler, LockUse use) const;
    bool await(Scheduler& scheduler, Deadline deadline);

    ThreadId m_holder = noId;
    std::vector<ThreadId> m_waiters;
    // For a director.
    ThreadId m_releasedBy = noId;
    int m_releaseMove = noId;
};

} // namespace flowstep
