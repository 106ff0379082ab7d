#pragma once

#include "ui/control/workspace.h"

#include <QWidget>

class QComboBox;

namespace flowstep {

/// The graph, with its legend, its zoom buttons and the choice among graphs and sessions.
class GraphPane final : public QWidget {
    Q_OBJECT

public:
    explicit GraphPane(Workspace& workspace);

private:
    void refreshChoices();

    Workspace& m_workspace;
    QComboBox* m_choices;
    std::vector<std::pair<GraphId, SessionId>> m_listed;
};

} // namespace flowstep
