#include "tests/programs/command.h"

#include <QProcess>

#include <csignal>

namespace flowstep {

constexpr int patienceMilliseconds = 800'000;

Terminal::Terminal() {
    environment.remove("VIRTUAL_ENV");
}

QString Terminal::write(const QString& name, const QByteArray& text) const {
    QFile file(m_folder.filePath(name));
    if (!QDir().mkpath(QFileInfo(file).path()) || !file.open(QIODevice::WriteOnly))
        throw std::runtime_error(file.errorString().toStdString());
    file.write(text);
    return file.fileName();
}

Outcome Terminal::flowstep(const QStringList& words) const {
    QProcess process;
    process.setWorkingDirectory(m_folder.path());
    process.setProcessEnvironment(environment);
    // A shell starts its background jobs with Ctrl+C ignored.
    process.setChildProcessModifier([] { std::signal(SIGINT, SIG_DFL); });
    const QStringList all = wrapper + QStringList(FLOWSTEP) + words;
    process.start(all.first(), all.mid(1));
    process.closeWriteChannel();
    const bool hasExited = process.waitForFinished(patienceMilliseconds) &&
                           process.exitStatus() == QProcess::NormalExit;
    return {hasExited ? process.exitCode() : -1, process.readAllStandardOutput(),
            process.readAllStandardError()};
}

Outcome Terminal::run(const QByteArray& program, const QStringList& words) const {
    write("program.py", program);
    return flowstep(QStringList{"run", "program.py"} + words);
}

QByteArray contentsOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace flowstep
