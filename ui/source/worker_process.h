#pragma once

#include "engine/protocol/wire.h"
#include "engine/recording/recording.h"
#include "ui/source/launch.h"

#include <QProcess>

class QSocketNotifier;

namespace flowstep {

/// One `flowstep worker`, and the channel to it. All that it sends goes to the two handlers.
/// Destroying it kills the worker's process group.
class WorkerProcess final : public QObject {
    Q_OBJECT

public:
    WorkerProcess(const Recording& recording, EventHandler onEvent, ReplyHandler onReply);
    ~WorkerProcess() override;

    /// The worker writes the run's values to that file, if there is one.
    void start(const QString& executable, const Launch& launch, const BlockFile* values);
    void send(const Command& command) const;
    void writeInput(const QByteArray& text, bool isEchoed);
    void endInput() { m_process.closeWriteChannel(); }
    /// Kills the worker's process group. No handler is called after this, and no signal comes.
    void kill();

signals:
    void recorded();
    /// The worker is gone, though it waits for orders even after its program.
    void lost(const QString& reason);

private:
    /// Reads for a few milliseconds at most; the worker waits while the socket is full.
    /// Returns whether there may be more.
    bool readChannel();
    void recordOutput(event::Stream stream, const QByteArray& text);
    void finish(int status, QProcess::ExitStatus how);
    void abandon(const QString& reason);
    void killGroup();

    const Recording& m_recording;
    EventHandler m_onEvent;
    ReplyHandler m_onReply;
    QProcess m_process;
    int m_group = 0; ///< It may outlive the worker that leads it.
    int m_channel = -1;
    QSocketNotifier* m_notifier = nullptr;
    std::string m_unread;
    bool m_isAbandoned = false;
    StepNumber m_outputStep = 0;
    qsizetype m_outputBytes = 0; ///< From the pipes, within that step.
};

} // namespace flowstep
