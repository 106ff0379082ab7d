#include "ui/builder/graph_copier.h"

#include "engine/sketch/edits.h"
#include "engine/sketch/python/program.h"
#include "ui/documents/sketch_document.h"
#include "ui/files/file_prompt.h"
#include "ui/files/whole_file.h"
#include "ui/source/live_run.h"
#include "ui/widgets/export_prompt.h"
#include "ui/workspace/wording.h"

#include <QFileInfo>
#include <QMenu>

namespace flowstep {

GraphCopier::GraphCopier(Workspace& workspace, DocumentManager& documents, QWidget& window,
                         QMenu& menu)
    : QObject(&documents), m_workspace(workspace), m_documents(documents), m_window(window) {
    QAction* copy =
        menu.addAction(tr("Edit a Cop&y of the Graph"), Qt::CTRL | Qt::Key_B, this, [this] {
            withSketch([this](sketch::SketchFile file) { editCopy(std::move(file)); });
        });
    QAction* python =
        menu.addAction(tr("Export as Pyt&hon…"), Qt::CTRL | Qt::SHIFT | Qt::Key_E, this, [this] {
            withSketch([this](const sketch::SketchFile& file) { exportPython(file); });
        });
    workspace.onFlush(this, Change::Content, [=, this] {
        const bool hasGraph = m_workspace.source().hasWorker() &&
                              m_workspace.moment().nodeCount(m_workspace.graph()) > 0;
        copy->setEnabled(hasGraph && m_documents.sketch() == nullptr);
        python->setEnabled(hasGraph || m_documents.sketch() != nullptr);
    });
    connect(&workspace, &Workspace::graphSaved, this,
            [this](const QString& path, const QString& error) {
                if (path == m_documents.temporaryPath("copy.meta"))
                    error.isEmpty() ? read(path) : complain(m_window, error);
            });
    connect(&workspace, &Workspace::runMade, this, [this](LiveRun& run) {
        connect(new RunLog(run), &RunLog::grown, this, &GraphCopier::takeUpRuns);
    });
    connect(&workspace, &Workspace::runReplaced, this, [this] {
        if (m_workspace.recording().lastStep() > 0)
            takeUpRuns();
    });
}

sketch::HandRuns GraphCopier::runsInView() const {
    const auto* log = m_workspace.source().findChild<RunLog*>();
    return log != nullptr ? log->runs() : sketch::HandRuns();
}

void GraphCopier::takeUpRuns() {
    if (m_documents.sketch() != nullptr)
        m_documents.sketch()->runs = runsInView();
}

void GraphCopier::withSketch(Use use) {
    if (SketchDocument* document = m_documents.sketch()) {
        emit document->typingMustEnd();
        return use({document->sketch(), document->runs});
    }
    if (m_workspace.moment().nodeCount(m_workspace.graph()) > sketch::mostBlocks)
        return complain(
            m_window,
            tr("The graph has over %1 ops, which is too many for the canvas. On the command "
               "line, flowstep export writes any graph as Python.")
                .arg(countText(sketch::mostBlocks)),
            tr("Copying the Graph"));
    m_use = std::move(use);
    if (m_workspace.source().isGraphFile())
        read(m_workspace.launch().program);
    else
        m_workspace.liveRun()->saveGraph(m_workspace.graph(),
                                         m_documents.temporaryPath("copy.meta"));
}

void GraphCopier::read(const QString& path) {
    try {
        sketch::SketchFile file = sketch::readSketch(path.toStdString(), sketch::Kinds());
        file.runs = runsInView();
        m_use(std::move(file));
    } catch (const std::exception& error) {
        complain(m_window, QString::fromUtf8(error.what()), tr("Copying the Graph"));
    }
}

void GraphCopier::editCopy(sketch::SketchFile file) {
    const RunSetup setup = m_workspace.runSetup();
    if (m_documents.openSketch(QFileInfo(m_workspace.launch().program).baseName() + "_copy",
                               std::move(file)))
        m_workspace.setRunSetup(setup);
}

void GraphCopier::exportPython(const sketch::SketchFile& file) {
    try {
        const sketch::Kinds kinds;
        const std::string program = sketch::pythonProgram({file.sketch, kinds}, file.runs);
        const QString path =
            askWhereToExport(m_window, tr("Export as Python"), m_documents.placeToSave(),
                             {tr("Python program (*.py)")}, m_workspace);
        if (!path.isEmpty())
            complain(m_window, writeWhole(path, QByteArray::fromStdString(program)));
    } catch (const std::exception& error) {
        complain(m_window, QString::fromUtf8(error.what()));
    }
}

} // namespace flowstep
