#pragma once

#include "ui/source/command_process.h"
#include "ui/source/launch.h"

namespace flowstep {

/// One `flowstep explore`, and what it has found.
class ScheduleSearch final : public QObject {
    Q_OBJECT

public:
    struct Outcome {
        QString output;
        bool hasFailed = false;
        QString explanation; ///< How it differs from another, and why.
        QString schedule;
        /// For each of the first outcomes, the two ops that fire in the other order there.
        QList<QStringList> races;
    };

    ScheduleSearch();

    void start(const QString& executable, const Launch& launch);
    /// Ends the search early. It still reports the outcomes that it has found.
    void conclude() { m_process.interrupt(); }
    void abandon();

    bool isBusy() const { return m_process.isRunning(); }
    const QList<Outcome>& outcomes() const { return m_outcomes; }
    /// How far it has come, or how it has ended.
    const QString& summary() const { return m_summary; }

signals:
    void progressed();
    void finished();

private:
    void readProgress(const QJsonObject& progress);
    void readResult(const QJsonObject& result);

    CommandProcess m_process;
    QString m_summary;
    QList<Outcome> m_outcomes;
};

} // namespace flowstep
