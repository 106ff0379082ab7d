#pragma once

#include "ui/widgets/selection_menu.h"

class QSettings;

namespace flowstep {

/// The commands that set breakpoints.
class BreakpointActions final : public QObject {
    Q_OBJECT

public:
    BreakpointActions(Workspace& workspace, QSettings& settings, QMenu& menu,
                      SelectionMenu& selectionMenu);

private:
    /// What F9 means for the selection.
    std::optional<Breakpoint> ofSelection() const;
    void toggle(const Breakpoint& breakpoint);

    Workspace& m_workspace;
};

} // namespace flowstep
