#pragma once

#include "ui/documents/desk.h"

class QMenu;

namespace flowstep {

class ChangesPane;
class GraphView;

/// The entries of the File menu that save the document or the recording, and that compare or export
/// the graph.
class FileActions final : public QObject {
    Q_OBJECT

public:
    FileActions(Workspace& workspace, Desk& desk, GraphView& view, ChangesPane& changes,
                QMenu& menu);

private:
    void exportView();

    Workspace& m_workspace;
    Desk& m_desk;
    GraphView& m_view;
    QString m_textPath;
};

} // namespace flowstep
