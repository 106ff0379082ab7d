#pragma once

#include "ui/documents/document_manager.h"
#include "ui/export/page_exporter.h"
#include "ui/source/command_process.h"

class QAction;
class QMenu;

namespace flowstep {

class ChangesPane;
class GraphView;

/// The entries of the File menu that save the document or the recording, and that compare or export
/// the graph.
class FileActions final : public QObject {
    Q_OBJECT

public:
    FileActions(Workspace& workspace, DocumentManager& documents, GraphView& view,
                ChangesPane& changes, QMenu& menu);

private:
    void exportView();

    Workspace& m_workspace;
    DocumentManager& m_documents;
    GraphView& m_view;
    CommandProcess m_exporter;
    PageExporter m_pageExporter;
    QString m_textPath;
    QAction* m_legend = nullptr;
};

} // namespace flowstep
