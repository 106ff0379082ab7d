#pragma once

#include "ui/documents/desk.h"

#include <QFileSystemWatcher>

namespace flowstep {

/// Tells the desk when another program may have written its file.
class DiskWatch final : public QObject {
public:
    explicit DiskWatch(Desk& desk);

private:
    void watch();

    Desk& m_desk;
    QFileSystemWatcher m_watcher;
    QTimer m_calm;
};

} // namespace flowstep
