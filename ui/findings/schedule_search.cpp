#include "ui/findings/schedule_search.h"

#include "ui/workspace/wording.h"
#include "ui/workspace/workspace.h"

#include <QJsonArray>

namespace flowstep {
namespace {

QString sentencesOf(const QJsonObject& owner) {
    QStringList sentences;
    for (const auto& entry : owner["sentences"].toArray()) {
        Message message{entry.toObject()["id"].toString().toStdString()};
        for (const auto& argument : entry.toObject()["arguments"].toArray())
            message.arguments.push_back(argument.toString().toStdString());
        sentences << printable(plainText(message));
    }
    return sentences.join(' ');
}

} // namespace

ScheduleSearch::ScheduleSearch() {
    connect(&m_process, &CommandProcess::progressed, this, &ScheduleSearch::readProgress);
    connect(&m_process, &CommandProcess::succeeded, this, &ScheduleSearch::readResult);
    connect(&m_process, &CommandProcess::failed, this, [this](const QString& error) {
        m_summary = tr("The search has ended with no result. %1").arg(error);
        emit finished();
    });
}

void ScheduleSearch::start(const QString& executable, const Launch& launch) {
    abandon();
    m_summary = tr("Trying schedules…");
    m_process.start(executable, "explore", launch.words(), launch.workingFolder);
    emit progressed();
}

void ScheduleSearch::abandon() {
    m_process.cancel();
    m_outcomes.clear();
}

void ScheduleSearch::readProgress(const QJsonObject& progress) {
    m_summary = tr("Trying schedules: %1 so far. Outcomes: %2.")
                    .arg(countText(progress["schedules"].toInteger()),
                         countText(progress["outcomes"].toInteger()));
    emit progressed();
}

void ScheduleSearch::readResult(const QJsonObject& result) {
    for (const auto& entry : result["outcomes"].toArray()) {
        const QJsonObject found = entry.toObject();
        Outcome& outcome =
            m_outcomes.emplace_back(Outcome{found["stdout"].toString(), found["status"] != 0,
                                            sentencesOf(found), found["schedule"].toString()});
        for (const auto& race : found["races"].toArray())
            outcome.races << race.toVariant().toStringList();
    }
    const QString counts =
        tr("Outcomes: %1. Schedules tried: %2.")
            .arg(countText(m_outcomes.size()), countText(result["schedules"].toInteger()));
    m_summary = result["complete"].toBool()
                    ? tr("%1 There are no others.").arg(counts)
                    : tr("%1 The search is not complete, so there may be more.").arg(counts) + ' ' +
                          sentencesOf(result);
    emit finished();
}

} // namespace flowstep
