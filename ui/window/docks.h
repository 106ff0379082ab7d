#pragma once

#include "ui/control/workspace.h"

class QAction;
class QDockWidget;
class QMainWindow;
class QMenu;

namespace flowstep {

/// The panes round the graph, and where they stand.
class Docks final : public QObject {
    Q_OBJECT

public:
    Docks(QMainWindow& window, Workspace& workspace, QMenu& menu);

    /// Puts each where it stands at first, in proportion to the window.
    void arrange();

private:
    QDockWidget* add(const char* name, const QString& title, QWidget* pane);
    void showNeededTitles();
    void raiseWhatMatters();

    QMainWindow& m_window;
    Workspace& m_workspace;
    QMenu& m_menu;
    QDockWidget* m_program;
    QDockWidget* m_console;
    QDockWidget* m_figures;
    QDockWidget* m_state;
    QDockWidget* m_inspector;
    QDockWidget* m_scopes;
    QAction* m_movable;
    bool m_hasRaisedScopes = false;
};

} // namespace flowstep
