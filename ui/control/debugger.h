#pragma once

#include "engine/recording/password_mask.h"
#include "ui/control/slices.h"
#include "ui/control/spool.h"
#include "ui/control/worker_process.h"

#include <QTimer>

namespace flowstep {

/// A program, its recording, and the cursor that the panes show. It moves the cursor over recorded
/// steps by itself, and asks the worker only for new ones.
class Debugger final : public QObject {
    Q_OBJECT

public:
    enum class Status : std::uint8_t {
        Unopened, ///< There is no program, or it cannot be read.
        Waiting,
        Moving,
        Ended,
        Killed,
        Crashed,
        Recorded, ///< A saved recording, with no program behind it.
    };

    Debugger(QString workerExecutable, std::size_t memoryBudget);

    /// Starts afresh, before the program's first step.
    void load(Launch launch);
    void go(const Move& move);
    void goBack(const Move& move);
    /// Continues until that is hit too.
    void runTo(const Breakpoint& goal);
    /// Continues from the last step until one of them is hit. That counts as no breakpoint's hit.
    void runOnTo(std::vector<Breakpoint> goals);
    /// Runs a program that was just loaded with a schedule until it has made that choice.
    void runToChoice(std::int64_t choice);
    void seek(StepNumber step);
    void pause();
    void stop();
    /// Repeats the command at the animation's interval, until something else is asked.
    void animate(const Move& move);
    void setAnimationInterval(int milliseconds) { m_animation.setInterval(milliseconds); }
    /// A password is not echoed, and is masked in all that the program sends afterwards.
    void writeInput(const QString& line);
    void endInput();
    /// Has the worker carry out an order, and go on as far as the stride says. At an earlier step
    /// it only emits `branchWanted`.
    void order(Order order, std::optional<Stride> stride);
    /// Runs the program again as far as the cursor, and gives the command there.
    void branch(const std::optional<command::GiveOrder>& command) { branch(command, m_launch); }
    void branch(const std::optional<command::GiveOrder>& command, const Launch& launch);
    /// `valueSent` gives the answer.
    void askForValue(const ValueAddress& address);
    void setBreakpoints(std::vector<Breakpoint> breakpoints);
    const std::vector<Breakpoint>& breakpoints() const { return m_breakpoints; }
    /// The breakpoint that has brought the cursor to this step, if any.
    const Breakpoint* hit() const {
        return m_hit && m_hit->first == m_moment.state().step ? &m_hit->second : nullptr;
    }
    Spool& spool() { return m_spool; }
    /// Writes a graph as text. `graphSaved` tells of the end. A program that runs is paused.
    void saveGraph(GraphId graph, const QString& path);

    const QString& workerExecutable() const { return m_workerExecutable; }
    const Launch& launch() const { return m_launch; }
    const Recording& recording() const { return *m_recording; }
    const Moment& moment() const { return m_moment; }
    /// That of the last command that moved the worker.
    Stride stride() const { return m_move.stride; }
    Status status() const { return m_status; }
    /// Why the program is unopened, the worker crashed, or a saved recording ends early.
    const QString& problem() const { return m_problem; }
    bool isAtEnd() const { return m_isAtEnd; }
    bool isAlive() const { return m_status == Status::Waiting || m_status == Status::Moving; }
    bool isAnimating() const { return m_animation.isActive(); }
    bool isRunningFree() const {
        return m_status == Status::Moving && m_move.stride == Stride::Continue;
    }
    /// The worker moves, and has not finished a step for a while.
    bool isSilent() const { return m_status == Status::Moving && !m_silence.isActive(); }
    /// The program waits in `getpass`.
    bool wantsPassword() const { return isAlive() && m_passwordsDue > 0; }
    bool isGraphFile() const { return !m_recording->structure().graphPath.empty(); }
    bool isOpening() const {
        return m_status == Status::Recorded ? m_reader != nullptr
                                            : isAlive() && m_recording->structure().isOpening();
    }
    bool isSearching() const { return m_slices.isBusy() && !m_reader; }
    bool isReplaying() const { return m_branch.has_value(); }
    /// A replay has ended here, and has not done what was recorded.
    bool hasDeparted() const { return m_departedAt == m_moment.state().step; }
    bool hasWorker() const { return isAlive() || m_status == Status::Ended; }
    /// Whether the engine stands at the cursor.
    bool isLive() const { return hasWorker() && m_isAtEnd && m_status != Status::Moving; }
    bool canOrder() const {
        return m_status != Status::Moving && m_status != Status::Recorded && !isOpening() &&
               (m_moment.state().step > 0 || m_moment.state().isByHand);
    }
    bool canGoOn() const;
    bool canGoBack() const { return m_moment.state().step > m_recording->firstStep(); }

    /// May change a launch before it starts, while the last run is still there.
    std::function<void(Launch&)> prepare;
    /// Whether the worker has an older text than the user sees. Then a first step starts afresh.
    std::function<bool()> isOutdated;
    /// Hears of each event as it arrives.
    std::function<void(const Event&)> onEvent;
    /// Takes the absolute paths out of what is loaded next, as a saved recording lacks them.
    bool hidesPaths = false;

signals:
    void loaded();
    void changed();
    void breakpointsChanged();
    void rehearsalRead(const flowstep::SavedRehearsal& rehearsed);
    void branchWanted(const flowstep::command::GiveOrder& command);
    void valueSent(const flowstep::reply::ValueSent& value);
    void graphSaved(const QString& path, const QString& error);

private:
    void advance(const Move& move);
    void startWorker();
    void readRecording();
    void giveInput(const QString& line, bool isEchoed);
    void search(Move move, bool goesBack);
    void record(const Event& event, std::string_view record);
    Move begin(Move move);
    void send(const Move& move) { m_worker->send(command::Go{begin(move)}); }
    void endBranch();
    void followWorker();
    void endWith(Status status, const QString& problem);

    QString m_workerExecutable;
    std::size_t m_memoryBudget;
    Launch m_launch;
    std::unique_ptr<Recording> m_recording;
    std::unique_ptr<WorkerProcess> m_worker;
    Moment m_moment;
    Status m_status = Status::Unopened;
    QString m_problem;
    bool m_isAtEnd = true;

    Move m_move;
    bool m_goesToChoice = false;
    std::int64_t m_stopsBeforeCommand = 0;
    bool m_hasQuietGoals = false;
    std::deque<Move> m_typedAhead;
    Move m_animated;
    StepNumber m_lastStepHeard = 0;
    bool m_hasHeardByHand = false;
    std::vector<Breakpoint> m_breakpoints;
    std::optional<std::pair<StepNumber, Breakpoint>> m_hit;
    struct Branch {
        ReplayScript replay;
        std::uint64_t fingerprint = 0;
        std::optional<command::GiveOrder> command;
        bool goesOnByHand = true; ///< Orders follow the program's end.
    };
    std::optional<Branch> m_branch;
    StepNumber m_departedAt = noId;
    QStringList m_inputs; ///< What was typed, for a replay. It is never saved.
    std::function<std::optional<Event>(const Event&)> m_amend;
    PasswordMask m_passwords;
    int m_passwordsDue = 0; ///< Those that were asked for, less those that were given.
    std::unique_ptr<TraceReader> m_reader;
    Slices m_slices;
    Spool m_spool;
    QTimer m_frame;
    QTimer m_animation;
    QTimer m_silence;
};

} // namespace flowstep
