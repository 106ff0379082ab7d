#pragma once

#include "ui/workspace/workspace.h"

#include <QPointer>

class QMainWindow;
class QMenu;
class QSettings;

namespace flowstep {

class HelpWindow;
class ProgramChooser;

/// The Help menu.
class HelpActions final : public QObject {
    Q_OBJECT

public:
    HelpActions(Workspace& workspace, ProgramChooser& chooser, QSettings& settings,
                QMainWindow& window, QMenu& menu);

    /// It begins with the first lesson that this user ever opens.
    void offerTour();
    void endTour();

private:
    void showPage(const QString& address);
    void startTour();

    Workspace& m_workspace;
    ProgramChooser& m_chooser;
    QSettings& m_settings;
    QMainWindow& m_window;
    QPointer<HelpWindow> m_help;
    QPointer<QWidget> m_tour;
};

} // namespace flowstep
