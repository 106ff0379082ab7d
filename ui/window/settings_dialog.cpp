#include "ui/window/settings_dialog.h"

#include "ui/help/menu_commands.h"
#include "ui/window/appearance.h"

#include <QActionGroup>
#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QSpinBox>

namespace flowstep {

SettingsDialog::SettingsDialog(Workspace& workspace, QSettings& settings, QWidget& window)
    : QDialog(&window) {
    setWindowTitle(tr("Settings"));
    setAttribute(Qt::WA_DeleteOnClose);
    auto* form = new QFormLayout(this);
    form->setSizeConstraint(QLayout::SetFixedSize);

    auto* language = new QComboBox;
    language->setAccessibleName(tr("Language"));
    const QList<QAction*> languages = window.findChild<QActionGroup*>("languages")->actions();
    for (const QAction* action : languages) {
        language->addItem(action->text());
        if (action->isChecked())
            language->setCurrentIndex(language->count() - 1);
    }
    connect(language, &QComboBox::activated, this, [=, this](int index) {
        accept(); // The window is made anew.
        languages[index]->trigger();
    });
    form->addRow(tr("Language"), language);

    auto* size = new QSpinBox;
    size->setAccessibleName(tr("Text size"));
    size->setRange(smallestText, std::max(largestText, workspace.theme().textSize));
    size->setValue(workspace.theme().textSize);
    size->setKeyboardTracking(false);
    connect(
        size, &QSpinBox::valueChanged, this,
        [&workspace, &settings](int pixels) { setTextSize(workspace, settings, pixels); },
        Qt::QueuedConnection);
    form->addRow(tr("Text size"), size);

    for (const char* name :
         {"dark", "highContrast", "still", "wrapCode", "followsAction", "stopsAtErrors"}) {
        auto* action = window.findChild<QAction*>(name);
        auto* box = new QCheckBox(plainNameOf(*action));
        box->setChecked(action->isChecked());
        connect(box, &QCheckBox::clicked, action, &QAction::trigger, Qt::QueuedConnection);
        form->addRow(box);
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::accept);
    form->addRow(buttons);
}

} // namespace flowstep
