#pragma once

#include <QPointer>

#include <vector>

class QAction;
class QMenuBar;

namespace flowstep {

struct MenuCommand {
    QString menu; ///< Such as "Run › By Line".
    QString name;
    QString keys;
    QPointer<QAction> action;
    bool isEnabled = false;
};

/// Every entry of the bar's menus, in their order.
std::vector<MenuCommand> commandsOf(const QMenuBar& bar);
/// Without the mark of its access key.
QString plainNameOf(const QAction& action);

} // namespace flowstep
