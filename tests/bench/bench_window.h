#pragma once

#include "ui/window/main_window.h"

#include <QSettings>
#include <QTemporaryDir>

namespace flowstep {

/// The real window on one file, at the size of all measurements and with fresh settings.
struct BenchWindow {
    explicit BenchWindow(const QString& path, const QStringList& arguments = {}) {
        window.resize(1600, 900);
        window.chooser().open(path, arguments);
        window.show();
    }

    QTemporaryDir folder;
    QSettings settings{folder.filePath("settings.ini"), QSettings::IniFormat};
    MainWindow window{WORKER, settings};
};

} // namespace flowstep
