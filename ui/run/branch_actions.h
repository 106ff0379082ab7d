#pragma once

#include "ui/workspace/workspace.h"

class QMenu;

namespace flowstep {

/// Going on from an earlier step, and returning to the runs that were left that way.
class BranchActions final : public QObject {
    Q_OBJECT
public:
    BranchActions(Workspace& workspace, QMenu& menu);

private:
    void confirm(const std::optional<command::GiveOrder>& command);
    void listRuns(QMenu& menu);

    Workspace& m_workspace;
    QMenu& m_menu;
};

} // namespace flowstep
