#include "ui/source/worker_process.h"

#include <QDeadlineTimer>
#include <QSocketNotifier>
#include <QTimer>

#include <array>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

namespace flowstep {
namespace {

constexpr int readingMilliseconds = 8;
constexpr int exitMilliseconds = 2000;
constexpr qsizetype mostOutputPerStep = 4 << 20;

} // namespace

WorkerProcess::WorkerProcess(const Recording& recording, EventHandler onEvent, ReplyHandler onReply)
    : m_recording(recording), m_onEvent(std::move(onEvent)), m_onReply(std::move(onReply)) {
    connect(&m_process, &QProcess::readyReadStandardOutput, this,
            [this] { recordOutput(event::Stream::Output, m_process.readAllStandardOutput()); });
    connect(&m_process, &QProcess::readyReadStandardError, this,
            [this] { recordOutput(event::Stream::Error, m_process.readAllStandardError()); });
    connect(&m_process, &QProcess::finished, this, &WorkerProcess::finish);
    connect(&m_process, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart)
            abandon(tr("%1 could not be started: %2")
                        .arg(m_process.program(), m_process.errorString()));
    });
}

WorkerProcess::~WorkerProcess() {
    kill();
    m_process.waitForFinished();
    delete m_notifier;
    if (m_channel >= 0)
        close(m_channel);
}

void WorkerProcess::start(const QString& executable, const Launch& launch,
                          const BlockFile* values) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        return abandon(tr("No channel could be opened: %1").arg(std::strerror(errno)));
    m_channel = ends[0];
    m_notifier = new QSocketNotifier(m_channel, QSocketNotifier::Read);
    connect(m_notifier, &QSocketNotifier::activated, this, &WorkerProcess::readChannel);

    QStringList words{"worker", "--channel", QString::number(ends[1]), "--schedule-preset",
                      presetNames[static_cast<int>(launch.preset)]};
    if (!launch.schedule.isEmpty())
        words << "--schedule" << launch.schedule;
    if (launch.skipsWaits && launch.python.isEmpty())
        words << "--skip-waits";
    if (launch.patience)
        words << "--patience" << QString::number(*launch.patience);
    const int valueFile = values != nullptr ? values->descriptor() : -1;
    if (values != nullptr)
        words << "--value-file" << QString::number(valueFile) << "--history-mib"
              << QString::number(launch.history.mebibytes);
    m_process.setChildProcessModifier([end = ends[1], valueFile, most = launch.mostMebibytes] {
        if (most) {
            const rlimit limit{static_cast<rlim_t>(*most) << 20, static_cast<rlim_t>(*most) << 20};
            setrlimit(RLIMIT_DATA, &limit);
        }
        for (const int inherited : {end, valueFile})
            fcntl(inherited, F_SETFD, 0);
    });
    m_process.setWorkingDirectory(launch.workingFolder);
    m_process.start(executable, words + launch.words());
    m_group = static_cast<int>(m_process.processId());
    close(ends[1]);
}

void WorkerProcess::send(const Command& command) const {
    std::string record;
    appendRecord(record, command);
    // A thread of the worker always reads. A worker that is gone is reported when it finishes.
    ::send(m_channel, record.data(), record.size(), MSG_NOSIGNAL);
}

void WorkerProcess::writeInput(const QByteArray& text, bool isEchoed) {
    if (isEchoed)
        m_onEvent(event::Printed{noId, event::Stream::Output, text.toStdString()}, {});
    m_process.write(text);
    emit recorded();
}

void WorkerProcess::kill() {
    m_process.disconnect(this);
    blockSignals(true);
    abandon({});
}

bool WorkerProcess::readChannel() {
    std::array<char, 1 << 16> block;
    const QDeadlineTimer deadline(readingMilliseconds);
    ssize_t count = 0;
    try {
        while (!m_isAbandoned && !deadline.hasExpired() &&
               (count = recv(m_channel, block.data(), block.size(), MSG_DONTWAIT)) != -1) {
            if (count == 0) {
                m_notifier->setEnabled(false);
                QTimer::singleShot(exitMilliseconds, this, &WorkerProcess::killGroup);
                break;
            }
            m_unread.append(block.data(), count);
            std::string_view rest = m_unread;
            takeWorkerOutput(rest, m_onEvent, m_onReply);
            m_unread.erase(0, m_unread.size() - rest.size());
        }
    } catch (const std::exception& error) {
        abandon(tr("The worker sent something unreadable: %1").arg(error.what()));
    }
    emit recorded();
    return count > 0 && !m_isAbandoned;
}

void WorkerProcess::recordOutput(event::Stream stream, const QByteArray& text) {
    if (std::exchange(m_outputStep, m_recording.lastStep()) != m_recording.lastStep())
        m_outputBytes = 0;
    // One step is never split over chunks, so it must not grow without end.
    if (m_outputBytes > mostOutputPerStep)
        return;
    m_outputBytes += text.size();
    QByteArray kept = text;
    if (m_outputBytes > mostOutputPerStep)
        kept += tr("\n[The rest of this step's output is left out.]\n").toUtf8();
    m_onEvent(event::Printed{noId, stream, kept.toStdString()}, {});
    emit recorded();
}

void WorkerProcess::finish(int status, QProcess::ExitStatus how) {
    while (readChannel()) {
    }
    abandon(how == QProcess::CrashExit
                ? tr("It was ended by signal %1 (%2).").arg(status).arg(strsignal(status))
                : tr("It exited with status %1 in the middle of the program.").arg(status));
}

void WorkerProcess::abandon(const QString& reason) {
    if (std::exchange(m_isAbandoned, true))
        return;
    if (m_notifier)
        m_notifier->setEnabled(false);
    killGroup();
    emit lost(reason);
}

void WorkerProcess::killGroup() {
    if (m_group <= 0)
        return;
    ::kill(-std::exchange(m_group, 0), SIGKILL);
    m_process.kill(); // It may not lead a group yet.
}

} // namespace flowstep
