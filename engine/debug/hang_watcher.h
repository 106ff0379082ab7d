#pragma once

#include "engine/debug/work_meter.h"

#include <functional>

namespace flowstep {

/// Reports a deadlock as soon as it is proved. A long wait that may still end gets a guess, or
/// a notice of its progress while its producers work.
class HangWatcher final : public StallWatcher {
public:
    /// After so much real time a wait gets its guess, or its first notice.
    static constexpr Microseconds longWait = 10'000'000;

    /// `report` should not return from a final diagnosis until something has changed.
    HangWatcher(Runtime& runtime, std::function<void(const Diagnosis&)> report);
    ~HangWatcher() override;

    bool stalled() override;
    void stillMoving() override;
    void timePasses() override;
    bool isSkippingFutile() const override;

    /// The thread whose wait would be a hang. Null stands for the main thread.
    const LogicalThread* subject = nullptr;
    /// A guess is final once no work has been seen for so long.
    std::optional<Microseconds> patience;
    /// Is called in place of a report if only frozen threads could move.
    std::function<void()> reportFrozen;

private:
    /// What is known of the subject's present wait.
    struct Watch {
        std::pair<ThreadId, std::int64_t> wait; ///< The thread, and its count of moves.
        Microseconds start = 0;
        Microseconds nextNotice = longWait;
        std::map<ThreadId, RunId> firstRuns;
        std::optional<WorkMeter> quiet; ///< Runs from the last sign of work.
        bool hasOutsideHelp = false;
        bool hasGuessed = false;
        bool isSkippingFutile = false;
    };

    const LogicalThread& waiter() const;
    const LogicalThread* findStandIn() const;
    bool isSameWait() const;
    /// Null unless the subject waits with no timeout.
    Watch* followWait();
    bool tryToProve(Watch& watch);
    void noteProgress(Watch& watch, std::vector<WaitLink> signs);
    void guess(Watch& watch, const Prospects& prospects, const Survey& survey);

    Runtime& m_runtime;
    Scheduler& m_scheduler;
    std::function<void(const Diagnosis&)> m_report;
    std::optional<Watch> m_watch;
    const LogicalThread* m_standIn = nullptr; ///< Is watched in place of a main thread that polls.
};

} // namespace flowstep
