#include "ui/documents/disk_watcher.h"

#include <QApplication>
#include <QFileInfo>

namespace flowstep {

DiskWatcher::DiskWatcher(DocumentManager& documents) : QObject(&documents), m_documents(documents) {
    // An editor may write in several steps.
    m_calm.setSingleShot(true);
    m_calm.setInterval(150);
    for (const auto signal :
         {&QFileSystemWatcher::fileChanged, &QFileSystemWatcher::directoryChanged})
        connect(&m_watcher, signal, &m_calm, qOverload<>(&QTimer::start));
    connect(&m_calm, &QTimer::timeout, this, [this] {
        if (QApplication::activeModalWidget() != nullptr)
            return m_calm.start();
        watch();
        m_documents.followDisk();
    });
    connect(&documents, &DocumentManager::changed, this, &DiskWatcher::watch);
}

/// A file that is replaced drops out of the watch, and then its folder tells.
void DiskWatcher::watch() {
    const Document* document = m_documents.document();
    QStringList wanted;
    if (document != nullptr && !document->isUntitled())
        wanted = {document->path(), QFileInfo(document->path()).path()};
    const QStringList watched = m_watcher.files() + m_watcher.directories();
    for (const QString& path : watched)
        if (!wanted.contains(path))
            m_watcher.removePath(path);
    for (const QString& path : wanted)
        if (!watched.contains(path) && QFileInfo::exists(path))
            m_watcher.addPath(path);
}

} // namespace flowstep
