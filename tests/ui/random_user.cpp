#include "tests/ui/random_user.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenuBar>

using namespace flowstep;

namespace {

QString textOf(QPoint point) {
    return QStringLiteral("%1, %2").arg(point.x()).arg(point.y());
}

/// These begin afresh or restyle the whole window. They are taken less often, so that runs get
/// somewhere.
bool isDrastic(const QString& entry) {
    return QStringList{"File",         "Examples",      "Scheduler (Restarts)", "Restart",
                       "Stop",         "Larger Text",   "Smaller Text",         "Dark Colours",
                       "No Animation", "High Contrast", "Presenter Mode"}
        .contains(entry);
}

} // namespace

RandomUser::Action RandomUser::choose() {
    if (QWidget* popup = QApplication::activePopupWidget())
        return usePopup(*popup);
    if (auto* files = qobject_cast<QFileDialog*>(QApplication::activeModalWidget()))
        return nameFile(*files);
    if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget()))
        return useDialog(*dialog);
    if (isOneIn(500))
        return {"wait"};
    const int kind = m_random.bounded(10);
    return kind < 4 ? chooseEntry() : kind < 7 ? useMouse() : pressKey();
}

QList<QAction*> RandomUser::entriesOf(const QWidget& menu) {
    // A search of all schedules must end by itself, and soon, for its result to be repeatable.
    const Recording& recording = m_driver.workspace().recording();
    const bool isShortProgram = recording.live().end && recording.lastStep() < 120;
    QList<QAction*> entries;
    for (QAction* entry : menu.actions()) {
        const QString text = entry->text().remove('&');
        if (!entry->isEnabled() || !entry->isVisible() || entry->isSeparator() || text == "Quit" ||
            (text == "Explore All Schedules" && !isShortProgram) ||
            (isDrastic(text) && !isOneIn(6)))
            continue;
        if (entry->menu() == nullptr) {
            entries << entry;
        } else {
            emit entry->menu()->aboutToShow();
            entries << entriesOf(*entry->menu());
        }
    }
    return entries;
}

RandomUser::Action RandomUser::chooseEntry() {
    QAction* entry = anyOf(entriesOf(*m_driver.window().menuBar()));
    // A recent file's entry is its path, in a folder with a random name.
    return {"choose " + entry->text().remove('&').section('/', -1), [=] { entry->trigger(); }};
}

RandomUser::Action RandomUser::useMouse() {
    QWindow* window = m_driver.window().windowHandle();
    const auto anywhere = [&] {
        const int x = m_random.bounded(window->width());
        return QPoint(x, m_random.bounded(window->height()));
    };
    const QPoint point = anywhere();
    const int kind = m_random.bounded(6);
    if (kind == 0)
        return {"double-click " + textOf(point),
                [=] { QTest::mouseDClick(window, Qt::LeftButton, {}, point); }};
    const QPoint end = kind == 1 ? anywhere() : point;
    const Qt::MouseButton button = kind == 2 ? Qt::RightButton : Qt::LeftButton;
    return {kind == 1   ? "drag " + textOf(point) + " to " + textOf(end)
            : kind == 2 ? "right-click " + textOf(point)
                        : "click " + textOf(point),
            [=] {
                QTest::mousePress(window, button, {}, point);
                QTest::mouseMove(window, end);
                QTest::mouseRelease(window, button, {}, end);
            }};
}

RandomUser::Action RandomUser::pressKey() {
    const auto letter = static_cast<Qt::Key>(m_random.bounded(Qt::Key_0, Qt::Key_Z + 1));
    const auto key =
        anyOf<Qt::Key>({letter, letter, letter, Qt::Key_F11, Qt::Key_F11, Qt::Key_F10, Qt::Key_F5,
                        Qt::Key_Left, Qt::Key_Right, Qt::Key_Down, Qt::Key_Tab, Qt::Key_Return,
                        Qt::Key_Delete, Qt::Key_Home, Qt::Key_Backspace, Qt::Key_Escape});
    return {"press " + QKeySequence(key).toString(), [=, this] { m_driver.tap(key); }};
}

RandomUser::Action RandomUser::usePopup(QWidget& popup) {
    const QList<QAction*> entries = entriesOf(popup);
    if (isOneIn(4))
        return {"close the popup", [&popup] { popup.close(); }};
    if (entries.isEmpty()) {
        const auto key = anyOf<Qt::Key>({Qt::Key_Down, Qt::Key_Up, Qt::Key_Return});
        return {"press " + QKeySequence(key).toString() + " in the popup",
                [=, &popup] { QTest::keyClick(popup.windowHandle(), key); }};
    }
    QAction* entry = anyOf(entries);
    return {"choose " + entry->text().remove('&').section('/', -1) + " in the popup", [=] {
                while (QWidget* open = QApplication::activePopupWidget())
                    open->close();
                entry->trigger();
            }};
}

RandomUser::Action RandomUser::useDialog(QDialog& dialog) {
    if (const auto fields = dialog.findChildren<QLineEdit*>(); !fields.isEmpty() && isOneIn(2)) {
        QLineEdit* field = anyOf(fields);
        const auto text = anyOf<QString>({"", "3", "zeros", "random", "[1, 2]", "'tea'", "<b>a"});
        return {QStringLiteral("type %1 into field %2").arg(text).arg(fields.indexOf(field) + 1),
                [=] { field->setText(text); }};
    }
    const auto* buttons = dialog.findChild<QDialogButtonBox*>();
    if (buttons == nullptr)
        return {"close the dialog", [&dialog] { dialog.reject(); }};
    QAbstractButton* button = anyOf(buttons->buttons());
    return {"answer " + button->text().remove('&'), [=] { button->click(); }};
}

RandomUser::Action RandomUser::nameFile(QFileDialog& dialog) {
    const QDir folder(m_driver.pathOf("files"));
    const bool saves = dialog.acceptMode() == QFileDialog::AcceptSave;
    const QStringList names = saves ? QStringList{"first", "second"}
                              : dialog.fileMode() == QFileDialog::Directory
                                  ? QStringList{"."}
                                  : folder.entryList(QDir::Files, QDir::Name);
    if (names.isEmpty() || isOneIn(4))
        return {"cancel the file dialog", [&dialog] { dialog.reject(); }};
    const QString name = anyOf(names);
    const QString filter = anyOf(dialog.nameFilters() << "");
    return {"name the file " + name, [=, &dialog] {
                if (saves && !filter.isEmpty()) {
                    dialog.selectNameFilter(filter);
                    emit dialog.filterSelected(filter);
                }
                dialog.findChild<QLineEdit*>()->setText(folder.filePath(name));
                static_cast<QDialog&>(dialog).accept();
            }};
}
