#include "ui/files/file_prompt.h"

#include <QCoreApplication>
#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>

namespace flowstep {

QString askWhereToWrite(QWidget& parent, const QString& title, const QString& source,
                        const QStringList& filters) {
    QFileDialog dialog(&parent, title, QFileInfo(source).path());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    dialog.selectFile(QFileInfo(source).baseName());
    const auto takeSuffix = [&](const QString& filter) {
        dialog.setDefaultSuffix(filter.section('.', -1).chopped(1));
    };
    takeSuffix(filters[0]);
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, takeSuffix);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

int askUser(QWidget& parent, const QString& title, const QString& question,
            const QStringList& buttons) {
    QMessageBox box(buttons.size() > 1 ? QMessageBox::Question : QMessageBox::Warning, title,
                    question, {}, &parent);
    box.setTextFormat(Qt::PlainText);
    QList<QAbstractButton*> added;
    for (const QString& text : buttons)
        added << box.addButton(text, QMessageBox::ActionRole);
    box.setDefaultButton(static_cast<QPushButton*>(added.first()));
    box.setEscapeButton(added.last());
    box.exec();
    return static_cast<int>(added.indexOf(box.clickedButton()));
}

void complain(QWidget& parent, const QString& reason, const QString& title) {
    if (reason.isEmpty())
        return;
    auto* box = new QMessageBox(
        QMessageBox::Warning,
        title.isEmpty() ? QCoreApplication::translate("flowstep::DocumentManager", "Writing a File")
                        : title,
        reason, QMessageBox::Ok, &parent);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

} // namespace flowstep
