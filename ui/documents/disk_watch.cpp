#include "ui/documents/disk_watch.h"

#include <QApplication>
#include <QFileInfo>

namespace flowstep {

DiskWatch::DiskWatch(Desk& desk) : QObject(&desk), m_desk(desk) {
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
        m_desk.followDisk();
    });
    connect(&desk, &Desk::changed, this, &DiskWatch::watch);
}

/// A file that is replaced drops out of the watch, and then its folder tells.
void DiskWatch::watch() {
    const Document* document = m_desk.document();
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
