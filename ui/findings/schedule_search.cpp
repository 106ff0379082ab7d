#include "ui/findings/schedule_search.h"

#include "ui/control/workspace.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

#include <csignal>
#include <sys/prctl.h>

namespace flowstep {

ScheduleSearch::ScheduleSearch() {
    // It takes this signal to clear away its schedules and their files.
    m_process.setChildProcessModifier([] { prctl(PR_SET_PDEATHSIG, SIGTERM); });
    m_process.setStandardInputFile(QProcess::nullDevice());
    connect(&m_process, &QProcess::readyReadStandardError, this, &ScheduleSearch::readProgress);
    connect(&m_process, &QProcess::finished, this, &ScheduleSearch::readReport);
}

ScheduleSearch::~ScheduleSearch() {
    abandon();
}

void ScheduleSearch::start(const QString& executable, const Launch& launch) {
    abandon();
    m_summary = tr("Trying schedules…");
    m_process.setWorkingDirectory(launch.workingFolder);
    m_process.start(executable, QStringList{"explore", "--json"} + launch.words());
    emit progressed();
}

void ScheduleSearch::abandon() {
    constexpr int patienceMilliseconds = 1000;
    const QSignalBlocker quiet(m_process);
    m_process.terminate();
    if (isBusy() && !m_process.waitForFinished(patienceMilliseconds)) {
        m_process.kill();
        m_process.waitForFinished();
    }
    m_outcomes.clear();
    m_complaint.clear();
}

void ScheduleSearch::readProgress() {
    const QRegularExpression progress(R"(^\d+ s: (\d+) schedules, (\d+) outcomes$)");
    const QString text = QString::fromUtf8(m_process.readAllStandardError());
    for (const QString& line : text.split('\n', Qt::SkipEmptyParts)) {
        if (const auto found = progress.match(line); found.hasMatch())
            m_summary = tr("Trying schedules: %1 so far. Outcomes: %2.")
                            .arg(countText(found.captured(1).toLongLong()), found.captured(2));
        else
            m_complaint = line;
    }
    emit progressed();
}

void ScheduleSearch::readReport() {
    constexpr int deadlockStatus = 3;
    const QJsonObject report = QJsonDocument::fromJson(m_process.readAllStandardOutput()).object();
    for (const auto& entry : report["outcomes"].toArray()) {
        const QJsonObject found = entry.toObject();
        Outcome& outcome = m_outcomes.emplace_back(
            Outcome{found["stdout"].toString(), found["error"].toString(),
                    found["status"] == deadlockStatus, found["schedule"].toString()});
        for (const auto& race : found["races"].toArray())
            outcome.races << race.toVariant().toStringList();
    }
    const QString counts =
        tr("Outcomes: %1. Schedules tried: %2.")
            .arg(countText(m_outcomes.size()), countText(report["schedules"].toInteger()));
    m_summary = report.isEmpty() ? tr("The search has ended with no result. %1").arg(m_complaint)
                : report["complete"].toBool()
                    ? tr("%1 There are no others.").arg(counts)
                    : tr("%1 The search is not complete, so there may be more.").arg(counts);
    emit finished();
}

} // namespace flowstep
