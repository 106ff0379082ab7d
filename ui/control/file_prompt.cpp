#include "ui/control/file_prompt.h"

#include <QFileDialog>
#include <QMessageBox>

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

void complain(QWidget& parent, const QString& reason) {
    if (reason.isEmpty())
        return;
    auto* box = new QMessageBox(QMessageBox::Warning, QMessageBox::tr("Writing a File"), reason,
                                QMessageBox::Ok, &parent);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

} // namespace flowstep
