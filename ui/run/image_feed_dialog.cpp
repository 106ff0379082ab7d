#include "ui/run/image_feed_dialog.h"

#include <QComboBox>
#include <QCoreApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QRegularExpressionValidator>

namespace flowstep {
namespace {

struct ImageFeedDialog {
    Q_DECLARE_TR_FUNCTIONS(ImageFeedDialog)
};

} // namespace

QString askHowToFeedImage(QWidget& parent, const QString& path, const event::OutputType& type) {
    if (type.dtype == DType::String)
        return path;
    QDialog dialog(&parent);
    dialog.setWindowTitle(ImageFeedDialog::tr("Feed a Picture"));
    auto* size = new QLineEdit;
    size->setValidator(
        new QRegularExpressionValidator(QRegularExpression(R"((\d{1,4}x\d{1,4})?)"), size));
    size->setPlaceholderText(ImageFeedDialog::tr("as the input asks, or such as 224x224"));
    auto* scaling = new QComboBox;
    for (const auto& [text, word] :
         {std::pair(ImageFeedDialog::tr("0 to 1"), "0..1"),
          {ImageFeedDialog::tr("-1 to 1, as for Inception and MobileNet"), "-1..1"},
          {ImageFeedDialog::tr("0 to 255"), "0..255"},
          {ImageFeedDialog::tr("1 to 0, for dark digits on white, as MNIST needs"), "1..0"},
          {ImageFeedDialog::tr("By ImageNet's mean and deviation"), "imagenet"},
          {ImageFeedDialog::tr("Blue first, less ImageNet's mean, as for VGG"), "caffe"}})
        scaling->addItem(text, word);
    scaling->setCurrentIndex(scaling->findData(isFloating(type.dtype) ? "0..1" : "0..255"));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* form = new QFormLayout(&dialog);
    form->addRow(ImageFeedDialog::tr("Height x width"), size);
    form->addRow(ImageFeedDialog::tr("Black to white"), scaling);
    form->addRow(buttons);
    if (dialog.exec() != QDialog::Accepted)
        return {};
    return path + " " + (size->text() + " " + scaling->currentData().toString()).trimmed();
}

} // namespace flowstep
