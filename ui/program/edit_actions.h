#pragma once

#include "ui/documents/desk.h"

class QMenu;

namespace flowstep {

class ProgramPane;

/// The Edit menu of a program, and pasting a listing from a tutorial.
class EditActions final : public QObject {
    Q_OBJECT

public:
    EditActions(Workspace& workspace, Desk& desk, ProgramPane& pane, QMenu& menu);

signals:
    /// The pane must be seen.
    void paneWanted();

private:
    void pasteListing();

    Workspace& m_workspace;
    Desk& m_desk;
    ProgramPane& m_pane;
};

} // namespace flowstep
