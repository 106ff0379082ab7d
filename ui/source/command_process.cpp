#include "ui/source/command_process.h"

#include "engine/platform/own_process.h"

#include <QJsonDocument>

#include <array>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <unistd.h>

namespace flowstep {

CommandProcess::CommandProcess() {
    m_process.setStandardInputFile(QProcess::nullDevice());
    m_process.setStandardOutputFile(QProcess::nullDevice());
    m_process.setStandardErrorFile(QProcess::nullDevice());
    connect(&m_pipe, &QSocketNotifier::activated, this, &CommandProcess::readReplies);
    connect(&m_process, &QProcess::finished, this, [this](int status, QProcess::ExitStatus how) {
        finish(how == QProcess::CrashExit
                   ? tr("It was ended by signal %1 (%2).").arg(status).arg(strsignal(status))
                   : tr("It exited with status %1.").arg(status));
    });
    connect(&m_process, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart)
            finish(tr("%1 could not be started: %2")
                       .arg(m_process.program(), m_process.errorString()));
    });
}

CommandProcess::~CommandProcess() {
    cancel();
}

void CommandProcess::start(const QString& executable, const QString& command,
                           const QStringList& arguments, const QString& workingFolder) {
    cancel();
    m_partialLine.clear();
    m_result.reset();
    m_errors.clear();
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0)
        return finish(tr("%1 could not be started: %2").arg(executable, std::strerror(errno)));
    const int readEnd = ends[0];
    const int writeEnd = ends[1];
    fcntl(readEnd, F_SETFL, O_NONBLOCK);
    m_pipe.setSocket(readEnd);
    m_pipe.setEnabled(true);
    m_process.setChildProcessModifier([writeEnd] {
        fcntl(writeEnd, F_SETFD, 0);
        setpgid(0, 0); // In a group of its own, one signal also ends the programs that it runs.
        endWithParent(SIGTERM);
    });
    m_process.setWorkingDirectory(workingFolder);
    m_process.start(executable,
                    QStringList{command, "--reply-pipe", QString::number(writeEnd)} + arguments);
    close(writeEnd);
}

void CommandProcess::cancel() {
    constexpr int patienceMilliseconds = 1000;
    closePipe();
    const auto group = static_cast<pid_t>(m_process.processId());
    if (group <= 0)
        return;
    const QSignalBlocker quiet(m_process);
    // It first gets the time to remove its temporary files.
    m_process.terminate();
    m_process.waitForFinished(patienceMilliseconds);
    kill(-group, SIGKILL);
    m_process.kill();
    m_process.waitForFinished();
}

void CommandProcess::readReplies() {
    std::array<char, 1 << 16> block;
    while (m_pipe.isValid()) {
        const ssize_t count = read(static_cast<int>(m_pipe.socket()), block.data(), block.size());
        if (count == 0)
            closePipe();
        if (count <= 0)
            return;
        QByteArrayList lines = QByteArray(block.data(), count).split('\n');
        const QByteArray rest = lines.takeLast();
        for (const QByteArray& line : lines) {
            const QJsonObject reply =
                QJsonDocument::fromJson(std::exchange(m_partialLine, {}) + line).object();
            if (reply.contains("progress"))
                emit progressed(reply["progress"].toObject());
            else if (reply.contains("result"))
                m_result = reply["result"].toObject();
            else if (reply.contains("error"))
                m_errors << reply["error"].toString();
        }
        m_partialLine += rest;
    }
}

void CommandProcess::finish(const QString& errorIfSilent) {
    constexpr int longestError = 600;
    readReplies();
    closePipe();
    for (QString& error : m_errors)
        if (error.size() > longestError)
            error = error.left(longestError) + "…";
    if (const auto result = std::exchange(m_result, {}))
        emit succeeded(*result);
    else
        emit failed(m_errors.isEmpty() ? errorIfSilent : m_errors.join('\n'));
}

void CommandProcess::closePipe() {
    if (!m_pipe.isValid())
        return;
    const int descriptor = static_cast<int>(m_pipe.socket());
    m_pipe.setSocket(-1);
    close(descriptor);
}

} // namespace flowstep
