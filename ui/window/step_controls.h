#pragma once

#include "ui/workspace/workspace.h"

#include <functional>

class QAction;
class QMenu;
class QSettings;
class QToolBar;

namespace flowstep {

/// The commands that move the program, with their keys, menu entries and buttons.
class StepControls final : public QObject {
    Q_OBJECT

public:
    StepControls(Workspace& workspace, QSettings& settings, QMenu& menu, QToolBar& toolBar);

private:
    struct Control {
        QString name;   ///< Of its icon too.
        QString button; ///< Empty if it is in the menu only.
        QString text;
        QList<QKeySequence> keys;
        std::function<void()> act;
        std::function<bool()> isEnabled;
    };

    void addEndControls();
    void addStepControls();
    void addLineControls(QMenu& menu);
    void addLayerControls(QMenu& menu);
    void addJumpControls();
    void addSwitches(QSettings& settings);
    void addRunControls();
    void addSpeed(QSettings& settings);
    /// To the Run menu, unless another is given.
    QAction* add(const Control& control, QMenu* menu = nullptr);
    Move command(Stride stride) const;

    Workspace& m_workspace;

    QMenu& m_menu;
    QToolBar& m_toolBar;
    QAction* m_everyStep = nullptr;
};

} // namespace flowstep
