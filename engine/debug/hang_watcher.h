#pragma once

#include "engine/protocol/diagnosis.h"
#include "engine/runtime/runtime.h"

#include <functional>
#include <map>
#include <set>

namespace flowstep {

/// Decides when a program hangs: at once where that is certain, and else after a long wait.
class HangWatcher final : public StallWatcher {
public:
    /// With only runners moving, a queue that stays unchanged for this many steps is a hang.
    static constexpr std::int64_t stepsToGiveUp = 1'000'000;
    /// With threads of the program moving or sleeping, so many steps bring a warning.
    static constexpr std::int64_t stepsToWarn = 250'000;

    /// `report` should not return from a certain diagnosis until something has changed.
    HangWatcher(Runtime& runtime, std::function<void(const Diagnosis&)> report);
    ~HangWatcher() override;

    void stalled() override;
    void stillMoving() override;

    /// The thread whose wait would be a hang.
    ThreadId subject = mainThreadId;
    /// Is called in place of a report if only frozen threads could move.
    std::function<void()> reportFrozen;

private:
    using Queues = std::set<const LiveQueue*>;

    std::int64_t measureProgress() const;
    bool onlyRunnersMove() const;
    bool runnersAreNoHelp();
    Queues queuesThatMatter() const;

    Runtime& m_runtime;
    std::function<void(const Diagnosis&)> m_report;
    std::pair<RunId, std::int64_t> m_lastProgress;
    std::int64_t m_idleSteps = 0;
    bool m_hasWarned = false;
    /// The run that each runner was in when the wait was first seen.
    std::map<ThreadId, RunId> m_firstRuns;
};

} // namespace flowstep
