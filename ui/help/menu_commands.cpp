#include "ui/help/menu_commands.h"

#include <QMenuBar>
#include <QRegularExpression>

namespace flowstep {
namespace {

void addCommands(const QWidget& menu, const QString& path, bool isEnabled,
                 std::vector<MenuCommand>& commands) {
    for (QAction* action : menu.actions()) {
        const QString name = plainNameOf(*action);
        if (action->isSeparator() || !action->isVisible())
            continue;
        if (const QMenu* inner = QMenu::menuInAction(action))
            addCommands(*inner, path.isEmpty() ? name : path + " › " + name,
                        isEnabled && action->isEnabled(), commands);
        else
            commands.push_back(
                {path, name,
                 QKeySequence::listToString(action->shortcuts(), QKeySequence::NativeText), action,
                 isEnabled && action->isEnabled()});
    }
}

} // namespace

std::vector<MenuCommand> commandsOf(const QMenuBar& bar) {
    std::vector<MenuCommand> commands;
    addCommands(bar, {}, true, commands);
    return commands;
}

QString plainNameOf(const QAction& action) {
    return action.text()
        .remove(QRegularExpression(R"(\(&\w\))"))
        .replace(QRegularExpression("&(.)"), "\\1");
}

} // namespace flowstep
