#pragma once

#include "engine/recording/recording.h"
#include "ui/source/launch.h"
#include "ui/source/spool.h"
#include "ui/source/value_fetcher.h"

#include <QObject>

namespace flowstep {

/// Where the steps of one run come from, with the recording of those that have come so far. Each
/// load makes a new one: a `LiveRun` or a `SavedRun`. This base class has no steps, and stands for
/// a file that cannot be opened, or for no file at all.
class RunSource : public QObject {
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

    /// What makes and reads runs, and how much memory each may take.
    struct Means {
        QString workerExecutable;
        std::size_t memoryBudget = Recording::defaultBudget;
    };
    /// Where a branch left the run before it.
    struct Origin {
        int number = 0; ///< Among the branches, from 1.
        StepNumber step = 0;
    };

    RunSource(Launch launch, const Means& means, Status status, QString problem = {});

    const Launch& launch() const { return m_launch; }
    const Recording& recording() const { return m_recording; }
    Spool& spool() { return m_spool; }
    const Spool& spool() const { return m_spool; }
    ValueFetcher& values() { return m_values; }
    const ValueFetcher& values() const { return m_values; }
    Status status() const { return m_status; }
    /// Why the program is unopened, the worker crashed, or a saved recording ends early.
    const QString& problem() const { return m_problem; }
    /// The user's breakpoints. They stop every Continue, in new steps and in recorded ones.
    const std::vector<Breakpoint>& breakpoints() const { return m_breakpoints; }

    bool isGraphFile() const { return !m_recording.structure().graphPath.empty(); }
    bool isAlive() const { return m_status == Status::Waiting || m_status == Status::Moving; }
    /// A worker outlives its program, and then still takes orders.
    bool hasWorker() const { return isAlive() || m_status == Status::Ended; }
    /// Whether the file is still being read, so that there is nothing to show yet.
    virtual bool isOpening() const { return false; }
    /// Whether it is on a Continue.
    virtual bool isRunningFree() const { return false; }
    /// Whether `advance` can bring more steps.
    virtual bool canAdvance() const { return false; }

    /// Begins to read or to run. No signal comes before this.
    virtual void start() {}
    /// Asks for new steps, as far as the move goes. `rested` follows.
    virtual void advance(const Move& /*move*/) {}
    virtual void pause() {}
    /// Ends it for good. What was recorded stays.
    virtual void stop() {}
    virtual void setBreakpoints(std::vector<Breakpoint> breakpoints);

    /// Stops it without a signal, and deletes it once none of its own code is on the stack.
    void retire();
    /// Pauses it and frees what memory it can, while another run is in view.
    void setAside();

    std::optional<Origin> origin;
    /// Those on the lines of files that the program has not loaded yet, but may.
    std::vector<Breakpoint> dormantBreakpoints;
    bool isKept = false; ///< It has the bookmarks, and so outlasts a restart.

signals:
    void startedMoving();
    /// The recording has grown, or something else is new that can wait for the next frame.
    void progressed();
    /// No more steps come until they are asked for. `hit` is the breakpoint that has stopped it.
    void rested(const std::optional<flowstep::Breakpoint>& hit);

protected:
    void setStatus(Status status, QString problem = {});
    /// Adds the event, or else its edited form, to the recording and the spool, and gives which it
    /// was. `record` is the encoding of the first. Throws on an event that makes no sense.
    const Event& keep(const Event& event, std::string_view record,
                      const std::optional<Event>& edited);

private:
    Launch m_launch;
    Recording m_recording;
    Spool m_spool;
    ValueFetcher m_values;
    Status m_status;
    QString m_problem;
    std::vector<Breakpoint> m_breakpoints;
};

} // namespace flowstep
