#pragma once

#include "ui/help/menu_commands.h"

#include <QDialog>

class QLineEdit;
class QTreeWidget;

namespace flowstep {

/// Finds a command of the menus by some of its words, and carries it out.
class CommandPalette final : public QDialog {
    Q_OBJECT

public:
    CommandPalette(std::vector<MenuCommand> commands, QWidget& window);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void fill();
    void carryOut();

    std::vector<MenuCommand> m_commands;
    QLineEdit* m_search;
    QTreeWidget* m_list;
};

} // namespace flowstep
