#pragma once

#include "ui/workspace/workspace.h"

#include <QTreeWidget>

namespace flowstep {

/// The breakpoints, with their conditions and hit counts to edit. Delete removes one.
class BreakpointList final : public QTreeWidget {
    Q_OBJECT

public:
    explicit BreakpointList(Workspace& workspace);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    enum Column : std::uint8_t { Place, Condition, FirstHit };

    void refresh(const Workspace& workspace);
    void takeEdit(QTreeWidgetItem* item);

    Workspace& m_workspace;
    /// Those of the rows. While the pane is hidden, the workspace may have others.
    std::vector<Breakpoint> m_shown;
};

} // namespace flowstep
