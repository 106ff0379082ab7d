#include "ui/help/command_palette.h"

#include <QAction>
#include <QBoxLayout>
#include <QCoreApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QTreeWidget>

namespace flowstep {

CommandPalette::CommandPalette(std::vector<MenuCommand> commands, QWidget& window)
    : QDialog(&window), m_commands(std::move(commands)), m_search(new QLineEdit),
      m_list(new QTreeWidget) {
    setWindowTitle(tr("Find a Command"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(window.width() * 3 / 5, window.height() / 2);
    m_search->setAccessibleName(tr("Words of the command"));
    m_search->setPlaceholderText(tr("Type some words of a command, and press Enter"));
    m_search->installEventFilter(this);
    m_list->setAccessibleName(tr("Commands"));
    m_list->setColumnCount(3);
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_list->setFocusProxy(m_search);
    auto* column = new QVBoxLayout(this);
    column->addWidget(m_search);
    column->addWidget(m_list);
    connect(m_search, &QLineEdit::textChanged, this, &CommandPalette::fill);
    connect(m_search, &QLineEdit::returnPressed, this, &CommandPalette::carryOut);
    connect(m_list, &QTreeWidget::itemClicked, this, &CommandPalette::carryOut);
    fill();
}

/// Those that have the words in their own names come before those whose menus have them.
void CommandPalette::fill() {
    const QStringList words = m_search->text().split(' ', Qt::SkipEmptyParts);
    const auto hasAll = [&](const QString& text) {
        return std::ranges::all_of(
            words, [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
    };
    m_list->clear();
    for (const bool isByName : {true, false})
        for (int index = 0; index < std::ssize(m_commands); ++index) {
            const MenuCommand& command = m_commands[index];
            if (command.isEnabled && hasAll(command.name) == isByName &&
                hasAll(command.menu + ' ' + command.name))
                (new QTreeWidgetItem(m_list, {command.name, command.menu, command.keys}))
                    ->setData(0, Qt::UserRole, index);
        }
    const auto exact = m_list->findItems(words.join(' '), Qt::MatchFixedString);
    m_list->setCurrentItem(exact.value(0, m_list->topLevelItem(0)));
}

void CommandPalette::carryOut() {
    if (m_list->currentItem() == nullptr)
        return;
    QAction* action = m_commands[m_list->currentItem()->data(0, Qt::UserRole).toInt()].action;
    accept();
    // The command may open a dialog of its own.
    if (action != nullptr)
        QMetaObject::invokeMethod(action, &QAction::trigger, Qt::QueuedConnection);
}

bool CommandPalette::eventFilter(QObject* /*watched*/, QEvent* event) {
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    return (key == Qt::Key_Up || key == Qt::Key_Down) && QCoreApplication::sendEvent(m_list, event);
}

} // namespace flowstep
