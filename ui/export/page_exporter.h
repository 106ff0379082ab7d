#pragma once

#include "ui/workspace/workspace.h"

#include <QProcess>
#include <QTemporaryDir>

namespace flowstep {

/// Writes the window's run as a hand-out. Another process does that from a recording, so that the
/// window stays as it is.
class PageExporter final : public QObject {
    Q_OBJECT

public:
    explicit PageExporter(Workspace& workspace);
    ~PageExporter() override;

    void start(const QString& path);

signals:
    /// `error` is empty if the page was written.
    void finished(const QString& error);

private:
    void finishEarlier();

    Workspace& m_workspace;
    QTemporaryDir m_folder;
    /// Not the workspace's, whose saves count as the user's.
    RecordingSaver m_saver;
    QProcess m_process;
};

} // namespace flowstep
