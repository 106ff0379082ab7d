#pragma once

#include "ui/control/launch.h"

#include <QProcess>

namespace flowstep {

/// One `flowstep explore`, and what it has found.
class ScheduleSearch final : public QObject {
    Q_OBJECT

public:
    struct Outcome {
        QString output;
        QString error;
        bool isDeadlock = false;
        QString schedule;
        /// For each of the first outcomes, the two ops that fire in the other order there.
        QList<QStringList> races;
    };

    ScheduleSearch();
    ~ScheduleSearch() override;

    void start(const QString& executable, const Launch& launch);
    /// It reports what it has by now.
    void conclude() { m_process.terminate(); }
    void abandon();

    bool isBusy() const { return m_process.state() != QProcess::NotRunning; }
    const QList<Outcome>& outcomes() const { return m_outcomes; }
    /// How far it has come, or how it has ended.
    const QString& summary() const { return m_summary; }

signals:
    void progressed();
    void finished();

private:
    void readProgress();
    void readReport();

    QProcess m_process;
    QString m_complaint;
    QString m_summary;
    QList<Outcome> m_outcomes;
};

} // namespace flowstep
