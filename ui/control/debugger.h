#pragma once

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
    };

    Debugger(QString workerExecutable, std::size_t memoryBudget);

    /// Starts afresh, before the program's first step.
    void load(Launch launch);
    void go(const Command& command);
    void goBack(const Command& command);
    void pause();
    void stop();
    /// Repeats the command at the animation's interval, until something else is asked.
    void animate(const Command& command);
    void setAnimationInterval(int milliseconds) { m_animation.setInterval(milliseconds); }
    void writeInput(const QString& line);
    void endInput();
    /// Has the worker carry out an order, and go on as far as the stride says.
    void order(Order order, Stride stride);
    /// Writes a graph as text. `graphSaved` tells of the end. A program that runs is paused.
    void saveGraph(GraphId graph, const QString& path);

    const QString& workerExecutable() const { return m_workerExecutable; }
    const Launch& launch() const { return m_launch; }
    const Recording& recording() const { return *m_recording; }
    const Moment& moment() const { return m_moment; }
    Status status() const { return m_status; }
    /// Why the program is unopened or the worker crashed.
    const QString& problem() const { return m_problem; }
    bool isAtEnd() const { return m_isAtEnd; }
    bool isAlive() const { return m_status == Status::Waiting || m_status == Status::Moving; }
    bool isAnimating() const { return m_animation.isActive(); }
    bool isRunningFree() const {
        return m_status == Status::Moving && m_command.stride == Stride::Continue;
    }
    /// The worker moves, and has not finished a step for a while.
    bool isSilent() const { return m_status == Status::Moving && !m_silence.isActive(); }
    bool isGraphFile() const { return !m_recording->structure().graphPath.empty(); }
    bool isOpening() const { return isAlive() && m_recording->structure().isOpening(); }
    bool hasWorker() const { return isAlive() || m_status == Status::Ended; }
    bool canOrder() const {
        return m_recording->live().isByHand && hasWorker() && m_status != Status::Moving;
    }
    bool canGoOn() const;
    bool canGoBack() const { return m_moment.state().step > m_recording->firstStep(); }

signals:
    void loaded();
    void changed();
    void graphSaved(const QString& path, const QString& error);

private:
    void advance(const Command& command);
    void send(const Command& command);
    void seek(StepNumber step);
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

    Command m_command;
    std::int64_t m_stopsBeforeCommand = 0;
    std::deque<Command> m_typedAhead;
    Command m_animated;
    StepNumber m_lastStepHeard = 0;
    bool m_hasHeardByHand = false;
    std::size_t m_savesHeard = 0;
    QTimer m_frame;
    QTimer m_animation;
    QTimer m_silence;
};

} // namespace flowstep
