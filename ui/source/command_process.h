#pragma once

#include <QJsonObject>
#include <QProcess>
#include <QSocketNotifier>

#include <optional>

namespace flowstep {

/// Runs a command such as `flowstep diff` in a child process, and reads its replies from a pipe of
/// their own (see app/reply_pipe.h). What the command or a user's program prints is not read.
/// Each start ends in either `succeeded` or `failed`, unless it is cancelled.
class CommandProcess final : public QObject {
    Q_OBJECT

public:
    CommandProcess();
    ~CommandProcess() override;

    /// Cancels the command that is running, if there is one.
    void start(const QString& executable, const QString& command, const QStringList& arguments,
               const QString& workingFolder);
    /// Asks the command to stop early. It may still send a result.
    void interrupt() { m_process.terminate(); }
    /// Ends the command and the programs that it has started. No signal follows.
    void cancel();
    bool isRunning() const { return m_process.state() != QProcess::NotRunning; }

signals:
    void progressed(const QJsonObject& progress);
    void succeeded(const QJsonObject& result);
    void failed(const QString& error);

private:
    void readReplies();
    void finish(const QString& errorIfSilent);
    void closePipe();

    QProcess m_process;
    QSocketNotifier m_pipe{QSocketNotifier::Read};
    QByteArray m_partialLine;
    std::optional<QJsonObject> m_result;
    QStringList m_errors;
};

} // namespace flowstep
