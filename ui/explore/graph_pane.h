#pragma once

#include "ui/workspace/workspace.h"

#include <QWidget>

class QBoxLayout;
class QComboBox;
class QMenu;

namespace flowstep {

class GraphView;
class SelectionMenu;

/// The graph with all round it: breadcrumbs, search, legends, buttons and the choice of session.
class GraphPane final : public QWidget {
    Q_OBJECT

public:
    /// Its commands go into the menu.
    GraphPane(Workspace& workspace, QMenu& menu, SelectionMenu& selectionMenu);

    GraphView& view() const { return *m_view; }

private:
    void addButton(QBoxLayout& row, QAction* action, const QString& icon);
    void refreshChoices(const Workspace& workspace);

    Workspace& m_workspace;
    GraphView* m_view;
    QComboBox* m_choices;
    std::vector<std::pair<GraphId, SessionId>> m_listed;
};

} // namespace flowstep
