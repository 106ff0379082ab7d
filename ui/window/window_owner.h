#pragma once

#include "ui/window/main_window.h"
#include "ui/workspace/language.h"

namespace flowstep {

/// Owns the window. Its text is set when it is made, so for another language it is made anew, with
/// the same file open.
class WindowOwner final : public QObject {
    Q_OBJECT

public:
    WindowOwner(QString workerExecutable, QSettings& settings);

    MainWindow& window() { return *m_window; }

private:
    void makeWindow();
    void changeLanguage();

    QString m_workerExecutable;
    QSettings& m_settings;
    std::optional<Language> m_language;
    std::unique_ptr<MainWindow> m_window;
};

} // namespace flowstep
