#include "ui/window/graph_file_actions.h"

#include "ui/explore/changes_pane.h"
#include "ui/export/view_export.h"
#include "ui/graph/graph_view.h"

#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>

namespace flowstep {

GraphFileActions::GraphFileActions(Workspace& workspace, GraphView& view, ChangesPane& changes,
                                   QMenu& menu)
    : QObject(&view), m_workspace(workspace), m_view(view) {
    QAction* compare = menu.addAction(tr("&Compare With…"), this, [this, &changes] {
        const QString path = QFileDialog::getOpenFileName(
            &m_view, tr("Compare With an Earlier Graph, or With a Program to Run"),
            QFileInfo(m_workspace.debugger().launch().program).path());
        if (!path.isEmpty())
            changes.compareWith(path);
    });
    QAction* picture = menu.addAction(tr("E&xport View…"), Qt::CTRL | Qt::Key_E, this,
                                      &GraphFileActions::exportView);
    QAction* text = menu.addAction(tr("Export Graph as &Text…"), this, [this] {
        m_textPath = askWhereToWrite(tr("Export Graph as Text"), {tr("Text GraphDef (*.pbtxt)")});
        if (!m_textPath.isEmpty() && m_workspace.debugger().hasWorker())
            m_workspace.debugger().saveGraph(m_workspace.graph(), m_textPath);
    });
    connect(&workspace.debugger(), &Debugger::graphSaved, this,
            [this](const QString& path, const QString& error) {
                if (path == m_textPath)
                    complain(error);
            });
    connect(&view, &GraphView::redrawn, this, [=, this] {
        const bool hasGraph = m_workspace.moment().nodeCount(m_workspace.graph()) > 0;
        compare->setEnabled(hasGraph && m_workspace.debugger().hasWorker());
        text->setEnabled(compare->isEnabled());
        picture->setEnabled(!m_view.graphScene().boxes().empty());
    });
}

QString GraphFileActions::askWhereToWrite(const QString& title, const QStringList& filters) const {
    const QFileInfo source(m_workspace.debugger().launch().program);
    QFileDialog dialog(&m_view, title, source.path());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    dialog.selectFile(source.baseName());
    const auto takeSuffix = [&](const QString& filter) {
        dialog.setDefaultSuffix(filter.section('.', -1).chopped(1));
    };
    takeSuffix(filters[0]);
    connect(&dialog, &QFileDialog::filterSelected, &dialog, takeSuffix);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

void GraphFileActions::exportView() {
    const QString path = askWhereToWrite(
        tr("Export View"), {tr("SVG drawing (*.svg)"), tr("PDF page (*.pdf)"),
                            tr("PNG picture (*.png)"), tr("Graphviz source (*.dot)")});
    if (!path.isEmpty() && !m_view.graphScene().boxes().empty())
        complain(isPictureName(path) ? exportScene(m_view.graphScene(), path)
                                     : tr("The name must end in .svg, .pdf, .png or .dot."));
}

void GraphFileActions::complain(const QString& error) const {
    if (error.isEmpty())
        return;
    auto* box = new QMessageBox(QMessageBox::Warning, tr("Nothing Was Written"), error,
                                QMessageBox::Ok, &m_view);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

} // namespace flowstep
