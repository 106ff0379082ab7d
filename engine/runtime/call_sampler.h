#pragma once

#include "engine/graph/session_services.h"

namespace flowstep {

class Journal;
class Scheduler;

/// Chooses the calls of datasets' functions whose ops are recorded. To record them for every
/// element would make a free run several times as slow. The other calls are scheduled just the
/// same, so a program does the same whatever is chosen.
class CallSampler {
public:
    CallSampler(Journal& journal, const Scheduler& scheduler)
        : m_journal(journal), m_scheduler(scheduler) {}

    /// Counts the call, which is about to begin.
    bool leavesOut(const FunctionCall& call);

private:
    Journal& m_journal;
    const Scheduler& m_scheduler;
    std::int64_t m_count = 0;
    bool m_takesAll = false;
};

} // namespace flowstep
