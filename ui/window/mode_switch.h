#pragma once

#include "ui/workspace/workspace.h"

class QMainWindow;
class QMenu;
class QStackedWidget;

namespace flowstep {

class Docks;
class Presenter;
class SketchControls;

/// Gives the window the page, the menus, the panes and the size that go with the workspace's mode.
class ModeSwitch final : public QObject {
public:
    struct Parts {
        QStackedWidget& pages;
        QWidget& graphPage;
        QWidget& startPage;
        SketchControls& builder;
        Presenter& presenter;
        Docks& docks;
        QMenu& editMenu;
        QList<QMenu*> runMenus; ///< Those that are about a run.
    };

    ModeSwitch(Workspace& workspace, QMainWindow& window, Parts parts);

private:
    void follow();
    void showMenus(bool isBuilding);
    void fillScreen(bool isPresenting);

    Workspace& m_workspace;
    QMainWindow& m_window;
    Parts m_parts;
    Mode m_workMode = Mode::Debugging; ///< That the window has now.
    Qt::WindowStates m_stateBeforePresenting;
};

} // namespace flowstep
