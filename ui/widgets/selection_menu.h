#pragma once

#include "ui/workspace/workspace.h"

#include <functional>

class QAction;
class QMenu;

namespace flowstep {

/// The commands about the selection. Each has its place in some menu, and a right-click offers
/// those that apply.
class SelectionMenu final : public QObject {
    Q_OBJECT

public:
    SelectionMenu(Workspace& workspace, QWidget& window);

    QAction* add(QMenu& menu, const QString& text, const QKeySequence& key,
                 const std::function<void()>& act, const std::function<bool()>& isEnabled);

private:
    void popUp();

    Workspace& m_workspace;
    QWidget& m_window;
    std::vector<std::pair<QMenu*, QAction*>> m_actions;
};

} // namespace flowstep
