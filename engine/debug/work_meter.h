#pragma once

#include "engine/debug/prospects.h"
#include "engine/protocol/diagnosis.h"
#include "engine/runtime/runtime.h"

namespace flowstep {

/// Tells threads that work from those that only sleep or poll, by what has happened since it was
/// made.
class WorkMeter {
public:
    WorkMeter(Runtime& runtime, const Prospects& prospects, const Survey& survey);

    /// The real time since it was made.
    Microseconds age() const;
    /// What shows that the end of the wait may be on its way. Nothing if no work is seen.
    std::optional<std::vector<WaitLink>> signsOfWork(const Prospects& prospects,
                                                     const Survey& survey) const;

private:
    struct Reading {
        Microseconds restTime = 0;
        RunId run = noId;
        std::int64_t prints = 0;
    };

    Reading read(const LogicalThread& thread) const;
    std::int64_t countChanges(const Prospects& prospects) const;
    bool hasComputed(const LogicalThread& thread, const Reading& before) const;

    Runtime& m_runtime;
    Microseconds m_start;
    Microseconds m_realStart; ///< Skipped waits count here, as they do for a thread's rests.
    std::int64_t m_changes;
    Microseconds m_outsideWork;
    std::map<ThreadId, Reading> m_readings;
};

} // namespace flowstep
