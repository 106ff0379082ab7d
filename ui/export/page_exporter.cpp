#include "ui/export/page_exporter.h"

#include <QFileInfo>

namespace flowstep {

PageExporter::PageExporter(Workspace& workspace) : m_workspace(workspace) {
    connect(&m_saver, &RecordingSaver::aboutToSave, &workspace.saver(),
            &RecordingSaver::aboutToSave);
    connect(&m_saver, &RecordingSaver::saved, this, [this](const QString& problem) {
        if (problem.isEmpty())
            m_process.start();
        else
            emit finished(problem);
    });
    connect(&m_process, &QProcess::finished, this, [this](int status, QProcess::ExitStatus how) {
        // A page that holds only the start of a long run is worth a word too.
        const QString complaint =
            QString::fromUtf8(m_process.readAllStandardError()).remove("flowstep: ");
        const bool hasFailed = how == QProcess::CrashExit || status != 0;
        emit finished(hasFailed && complaint.isEmpty() ? m_process.errorString()
                                                       : complaint.trimmed());
    });
}

PageExporter::~PageExporter() {
    blockSignals(true);
    finishEarlier();
}

void PageExporter::finishEarlier() {
    // Only its own events, as the window may be half destroyed.
    m_saver.wait();
    QCoreApplication::sendPostedEvents(this, QEvent::MetaCall);
    m_process.waitForFinished(-1);
}

void PageExporter::start(const QString& path) {
    finishEarlier();
    m_workspace.cursor().pause();
    const QFileInfo program(m_workspace.filePath());
    const QString recording = m_folder.filePath(program.completeBaseName() + ".flowtrace");
    m_process.setProgram(m_workspace.workerExecutable());
    m_process.setArguments({"export", recording, "-o", QFileInfo(path).absoluteFilePath()});
    m_process.setWorkingDirectory(program.absolutePath());
    m_saver.save(m_workspace.source(), recording);
}

} // namespace flowstep
