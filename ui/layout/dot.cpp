#include "ui/layout/dot.h"

#include "engine/platform/installation.h"
#include "engine/platform/own_process.h"

#include <QDeadlineTimer>
#include <QFile>
#include <QProcess>

#include <csignal>

namespace flowstep {

QByteArray Dot::run(const QByteArray& source) {
    constexpr int patienceMilliseconds = 30'000;
    constexpr int pollMilliseconds = 50;
    if (const QByteArray* known = m_answers.object(source))
        return *known;
    const auto giveUp = [](const QString& reason) {
        throw std::runtime_error(reason.toStdString());
    };
    if (m_isCancelled)
        giveUp(tr("The layout was cancelled."));
    QProcess process;
    process.setChildProcessModifier([] { endWithParent(SIGKILL); });
    process.start(QFile::decodeName(dotExecutable().c_str()), {"-Tjson0"});
    if (!process.waitForStarted())
        giveUp(tr("The graph cannot be drawn, because Graphviz's dot program was not found.\n"
                  "Install the graphviz package. Stepping and the other panes work without it."));
    process.write(source);
    process.closeWriteChannel();
    const QDeadlineTimer deadline(patienceMilliseconds);
    while (process.state() != QProcess::NotRunning && !process.waitForFinished(pollMilliseconds))
        if (m_isCancelled || deadline.hasExpired())
            process.kill();
    QByteArray answer = process.readAllStandardOutput();
    if (process.exitStatus() != QProcess::NormalExit || answer.isEmpty())
        giveUp(tr("Graphviz's dot program could not lay out this graph. %1")
                   .arg(QString::fromUtf8(process.readAllStandardError().left(300))));
    m_answers.insert(source, new QByteArray(answer), source.size() + answer.size());
    return answer;
}

} // namespace flowstep
