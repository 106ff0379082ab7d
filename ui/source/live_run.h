#pragma once

#include "engine/recording/hidden_paths.h"
#include "engine/recording/password_mask.h"
#include "ui/source/run_source.h"
#include "ui/source/worker_process.h"

#include <QDeadlineTimer>
#include <QPointer>
#include <QTimer>

namespace flowstep {

/// A program or a graph file in a worker process, which takes steps when it is asked to.
class LiveRun final : public RunSource {
    Q_OBJECT

public:
    /// How to bring a new run to a step of an earlier one, and what to do there.
    struct Branch {
        ReplayScript script;
        std::uint64_t fingerprint = 0; ///< Of the earlier run at that step.
        QStringList inputs;
        std::optional<command::GiveOrder> order;
    };

    LiveRun(Launch launch, const Means& means);

    bool isOpening() const override { return isAlive() && recording().structure().isOpening(); }
    bool isRunningFree() const override {
        return status() == Status::Moving && m_move.stride == Stride::Continue;
    }
    bool canAdvance() const override;
    /// That of the last command that moved the worker.
    Stride stride() const { return m_move.stride; }
    /// The worker moves, and has not finished a step for a while.
    bool isSilent() const { return status() == Status::Moving && !m_silence.isActive(); }
    /// While the worker moves: the main thread if it has a sleep or a timeout, or else the thread
    /// whose ends first. Otherwise `noId`.
    ThreadId sleeper() const;
    /// The program waits in `getpass`.
    bool wantsPassword() const { return isAlive() && m_passwordsDue > 0; }
    /// What was typed into the program, for a replay. It is never saved.
    const QStringList& inputs() const { return m_inputs; }
    bool isReplaying() const { return m_branch.has_value(); }
    /// Whether a replay has come to its step, and has done all that was recorded.
    bool hasCaughtUp() const { return m_hasCaughtUp; }
    /// The step at which a replay has not done what was recorded, or `noId`.
    StepNumber departedAt() const { return m_departedAt; }

    /// The worker sends the program's text, and runs none of it before the first command.
    void start() override;
    void advance(const Move& move) override;
    void pause() override;
    void stop() override;
    void setBreakpoints(std::vector<Breakpoint> breakpoints) override;

    void give(command::GiveOrder order);
    /// Skips waits until the sleeper wakes.
    void skipWait();
    // These two are for a run that has just been started.
    void replay(Branch branch);
    /// Runs until the schedule has made that choice.
    void runToChoice(std::int64_t choice);

    /// A password is not echoed, and is masked in all that the program sends afterwards.
    void writeInput(const QString& line);
    void endInput() { m_worker.endInput(); }

    /// It changes nothing in the run, but a program that is running is paused. `graphSaved`
    /// follows.
    void saveGraph(GraphId graph, const QString& path) const;
    /// Only while it is stopped. `use` is posted, unless `context` has gone by then.
    void inspect(const command::Inspect& question, const QObject* context,
                 std::function<void(const reply::Inspected&)> use) const;
    /// What each op has cost in the whole run, as last heard. If that is out of date it asks again,
    /// and the run then tells of progress.
    const std::vector<OpCost>& costs() const;
    /// `graphSaved` follows.
    void saveTrace(const QString& path) const;
    bool isAwaitingReply() const { return hasWorker() && m_repliesDue > 0; }

signals:
    /// For each event as it arrives.
    void recorded(const flowstep::Event& event);
    /// It is posted, so a receiver may do anything, even load another file.
    void graphSaved(const QString& path, const QString& error);
    /// It has caught up, or departed, or was stopped. The branch's order is given after this.
    void replayEnded();

private:
    /// Notes that the worker sets off, and gives the breakpoints that it must watch.
    const std::vector<Breakpoint>& beginMove(const Move& move);
    std::vector<Breakpoint> allBreakpoints() const;
    void giveInput(const QString& line, bool isEchoed);
    void takeEvent(const Event& event, std::string_view record);
    void takeReply(const Reply& reply);
    void takeProfile(const reply::Profiled& profiled);
    void takeInspected(const reply::Inspected& answer);
    bool askForHeldValue(const command::SendValue& wanted);
    void followWorker();
    void finishReplay();
    void endWith(Status status, const QString& problem = {});
    bool replayGoesOnByHand() const;

    QString m_workerExecutable;
    PathHider m_hider;

    Move m_move;                       ///< With only its own breakpoints.
    std::vector<Breakpoint> m_watched; ///< As the worker has them, since it answers with an index.
    std::int64_t m_stopsBeforeMove = 0;
    StepNumber m_lastStepHeard = 0;
    bool m_hasHeardByHand = false;
    QTimer m_silence;

    std::optional<Branch> m_branch;
    bool m_hasCaughtUp = false;
    StepNumber m_departedAt = noId;
    StepNumber m_programEndedAt = noId;

    QStringList m_inputs;
    PasswordMask m_passwords;
    int m_passwordsDue = 0; ///< Those that were asked for, less those that were given.

    std::vector<OpCost> m_costs;
    mutable StepNumber m_costsAskedAt = 0;
    mutable QDeadlineTimer m_costsFresh; ///< While the worker moves.
    mutable int m_repliesDue = 0;
    /// The worker answers in order.
    mutable std::deque<
        std::pair<QPointer<const QObject>, std::function<void(const reply::Inspected&)>>>
        m_inspectors;
    WorkerProcess m_worker;
};

} // namespace flowstep
