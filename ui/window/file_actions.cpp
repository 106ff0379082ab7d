#include "ui/window/file_actions.h"

#include "ui/explore/changes_pane.h"
#include "ui/export/view_export.h"
#include "ui/files/file_prompt.h"
#include "ui/graph/graph_view.h"
#include "ui/source/live_run.h"
#include "ui/widgets/export_prompt.h"

#include <QFileDialog>
#include <QMenu>

namespace flowstep {

FileActions::FileActions(Workspace& workspace, DocumentManager& documents, GraphView& view,
                         ChangesPane& changes, QMenu& menu)
    : QObject(&view), m_workspace(workspace), m_documents(documents), m_view(view),
      m_pageExporter(workspace) {
    for (QAction* action :
         {menu.addAction(tr("&Save"), QKeySequence::Save, &documents, &DocumentManager::save),
          menu.addAction(tr("Save &As…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, &documents,
                         &DocumentManager::saveAs)}) {
        action->setEnabled(false);
        connect(&documents, &DocumentManager::opened, action,
                [action, &documents] { action->setEnabled(documents.document() != nullptr); });
    }
    QAction* save =
        menu.addAction(tr("Save Recor&ding…"), Qt::CTRL | Qt::ALT | Qt::Key_S, this, [this] {
            m_workspace.cursor().pause();
            const QString path = askWhereToRecord(m_view, m_documents.placeToSave(), m_workspace);
            if (!path.isEmpty())
                m_workspace.saver().save(m_workspace.source(), path);
        });
    connect(&workspace.saver(), &RecordingSaver::saved, this,
            [this](const QString& problem) { complain(m_view, problem); });
    QAction* compare = menu.addAction(tr("&Compare With…"), this, [this, &changes] {
        const QString path = QFileDialog::getOpenFileName(
            &m_view, tr("Compare With an Earlier Graph, or With a Program to Run"),
            QFileInfo(m_workspace.launch().program).path());
        if (!path.isEmpty())
            changes.compareWith(path);
    });
    QAction* picture =
        menu.addAction(tr("E&xport View…"), Qt::CTRL | Qt::Key_E, this, &FileActions::exportView);
    m_legend = menu.addAction(tr("Export Views With a &Legend"));
    m_legend->setCheckable(true);
    QAction* text = menu.addAction(tr("Export Graph as &Text…"), this, [this] {
        m_textPath = askWhereToExport(m_view, tr("Export Graph as Text"), m_documents.placeToSave(),
                                      {tr("Text GraphDef (*.pbtxt)")}, m_workspace);
        if (m_textPath.isEmpty())
            return;
        if (m_workspace.source().hasWorker())
            m_workspace.liveRun()->saveGraph(m_workspace.graph(), m_textPath);
        else if (m_workspace.source().status() == RunSource::Status::Recorded)
            m_exporter.start(m_workspace.workerExecutable(), "export",
                             {m_workspace.launch().program, "-o", m_textPath}, {});
    });
    connect(&m_pageExporter, &PageExporter::finished, this,
            [this](const QString& error) { complain(m_view, error); });
    connect(&m_exporter, &CommandProcess::failed, this,
            [this](const QString& error) { complain(m_view, error); });
    connect(&workspace, &Workspace::graphSaved, this,
            [this](const QString& path, const QString& error) {
                if (path == m_textPath)
                    complain(m_view, error);
            });
    workspace.onFlush(this, Change::Content, [=, this] {
        const bool hasGraph = m_workspace.moment().nodeCount(m_workspace.graph()) > 0;
        compare->setEnabled(hasGraph && m_workspace.source().hasWorker());
        save->setEnabled(m_workspace.recording().lastStep() > 0 &&
                         !m_workspace.source().isOpening());
        text->setEnabled(
            compare->isEnabled() ||
            (save->isEnabled() && m_workspace.source().status() == RunSource::Status::Recorded));
    });
    picture->setEnabled(false);
    connect(&view, &GraphView::redrawn, this,
            [=, this] { picture->setEnabled(!m_view.graphScene().boxes().empty()); });
}

void FileActions::exportView() {
    const QString path = askWhereToExport(m_view, tr("Export View"), m_documents.placeToSave(),
                                          {tr("SVG drawing (*.svg)"), tr("PDF page (*.pdf)"),
                                           tr("PNG picture (*.png)"), tr("Graphviz source (*.dot)"),
                                           tr("Web page that steps through the run (*.html)")},
                                          m_workspace);
    if (path.endsWith(".html", Qt::CaseInsensitive))
        m_pageExporter.start(path);
    else if (!path.isEmpty() && !m_view.graphScene().boxes().empty())
        complain(m_view, isPictureName(path)
                             ? exportScene(m_view.graphScene(), path, m_legend->isChecked())
                             : tr("The name must end in .svg, .pdf, .png, .dot or .html."));
}

} // namespace flowstep
