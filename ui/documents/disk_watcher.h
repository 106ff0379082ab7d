#pragma once

#include "ui/documents/document_manager.h"

#include <QFileSystemWatcher>

namespace flowstep {

/// Tells the document manager when another program may have written its file.
class DiskWatcher final : public QObject {
public:
    explicit DiskWatcher(DocumentManager& documents);

private:
    void watch();

    DocumentManager& m_documents;
    QFileSystemWatcher m_watcher;
    QTimer m_calm;
};

} // namespace flowstep
