#include "ui/widgets/selection_menu.h"

#include <QMenu>

namespace flowstep {

SelectionMenu::SelectionMenu(Workspace& workspace, QWidget& window)
    : m_workspace(workspace), m_window(window) {
    // The flush that enables the commands for the new selection is posted first.
    connect(&workspace, &Workspace::menuWanted, this, &SelectionMenu::popUp, Qt::QueuedConnection);
}

QAction* SelectionMenu::add(QMenu& menu, const QString& text, const QKeySequence& key,
                            const std::function<void()>& act,
                            const std::function<bool()>& isEnabled) {
    QAction* action = menu.addAction(text, key, this, act);
    action->setShortcutVisibleInContextMenu(true);
    m_actions.emplace_back(&menu, action);
    m_workspace.onFlush(action, Change::Content, [=] { action->setEnabled(isEnabled()); });
    return action;
}

void SelectionMenu::popUp() {
    auto* popup = new QMenu(&m_window);
    popup->setAttribute(Qt::WA_DeleteOnClose);
    const QMenu* last = nullptr;
    for (const auto& [menu, action] : m_actions) {
        if (!action->isEnabled())
            continue;
        if (std::exchange(last, menu) != menu)
            popup->addSeparator();
        popup->addAction(action);
    }
    popup->popup(QCursor::pos());
}

} // namespace flowstep
