#pragma once

#include "ui/documents/document_manager.h"

class QMenu;

namespace flowstep {

class ProgramPane;

/// The Edit menu of a program, and pasting a listing from a tutorial.
class EditActions final : public QObject {
    Q_OBJECT

public:
    EditActions(Workspace& workspace, DocumentManager& documents, ProgramPane& pane, QMenu& menu);

private:
    void pasteListing();

    Workspace& m_workspace;
    DocumentManager& m_documents;
    ProgramPane& m_pane;
};

} // namespace flowstep
