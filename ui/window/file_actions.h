#pragma once

#include "ui/control/workspace.h"

class QMenu;

namespace flowstep {

class ChangesPane;
class GraphView;

/// The entries of the File menu that save the recording, and that compare or export the graph.
class FileActions final : public QObject {
    Q_OBJECT

public:
    FileActions(Workspace& workspace, GraphView& view, ChangesPane& changes, QMenu& menu);

private:
    void exportView();

    Workspace& m_workspace;
    GraphView& m_view;
    QString m_textPath;
};

} // namespace flowstep
