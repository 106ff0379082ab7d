#pragma once

#include "ui/documents/document_manager.h"

namespace flowstep {

/// After an edit and a restart, flags the nodes that the edit has added or changed.
class EditMarks final : public QObject {
public:
    EditMarks(Workspace& workspace, DocumentManager& documents);

private:
    void noteOldGraph();
    void compareNewNodes();

    Workspace& m_workspace;
    DocumentManager& m_documents;
    /// What each node of the run before was like, by its graph and its name.
    std::map<std::pair<GraphId, std::string>, QByteArray> m_old;
    /// Past this line the run before had not been, so what is built there is not known to be new.
    int m_lastLineReached = 0;
    std::vector<NodeId> m_compared; ///< How many nodes of each graph.
};

} // namespace flowstep
