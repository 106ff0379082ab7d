#pragma once

#include "ui/documents/document_manager.h"
#include "ui/run/run_log.h"

class QMenu;

namespace flowstep {

/// The entries of the File menu that turn the graph in view into a sketch: to edit a copy of it,
/// or to write it as Python.
class GraphCopier final : public QObject {
    Q_OBJECT

public:
    GraphCopier(Workspace& workspace, DocumentManager& documents, QWidget& window, QMenu& menu);

private:
    using Use = std::function<void(sketch::SketchFile)>;

    /// A program's graph comes from its worker, a little later.
    sketch::HandRuns runsInView() const;
    void takeUpRuns();
    void withSketch(Use use);
    void read(const QString& path);
    void editCopy(sketch::SketchFile file);
    void exportPython(const sketch::SketchFile& file);

    Workspace& m_workspace;
    DocumentManager& m_documents;
    QWidget& m_window;
    Use m_use;
};

} // namespace flowstep
