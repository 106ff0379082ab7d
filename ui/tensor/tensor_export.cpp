#include "ui/tensor/tensor_export.h"

#include "engine/formats/files.h"
#include "engine/formats/npy.h"
#include "ui/files/file_prompt.h"
#include "ui/tensor/tensor_pane.h"
#include "ui/widgets/export_prompt.h"
#include "ui/workspace/wording.h"

#include <QApplication>
#include <QClipboard>

namespace flowstep {

void askToSave(QWidget& parent, const TensorSlice& slice, const Workspace& workspace) {
    const QString path =
        askWhereToExport(parent, TensorPane::tr("Save the Value"), workspace.filePath(),
                         {TensorPane::tr("The whole tensor, for NumPy (*.npy)"),
                          TensorPane::tr("The slice, as a table (*.csv)")},
                         workspace);
    if (path.isEmpty())
        return;
    QThreadPool::globalInstance()->start([path, slice, pane = QPointer(&parent)] {
        try {
            if (path.endsWith(".csv", Qt::CaseInsensitive))
                formats::replaceFile(path.toStdString(), slice.text(',').toStdString());
            else
                formats::writeNpy(path.toStdString(), slice.tensor());
        } catch (const std::exception& error) {
            QMetaObject::invokeMethod(qApp, [pane, text = QString::fromUtf8(error.what())] {
                if (pane)
                    complain(*pane, text);
            });
        }
    });
}

void copyToClipboard(QWidget& parent, const TensorSlice& slice) {
    constexpr std::int64_t mostCopied = 250'000;
    if (slice.size() <= mostCopied)
        QApplication::clipboard()->setText(QString::fromUtf8(slice.text('\t')));
    else
        complain(
            parent,
            TensorPane::tr("Up to %1 elements can be copied. Take a smaller slice, or save it.")
                .arg(countText(mostCopied)),
            TensorPane::tr("Copy"));
}

} // namespace flowstep
