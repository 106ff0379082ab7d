#pragma once

#include "ui/widgets/selection_menu.h"

#include <functional>

class QAction;
class QMenu;

namespace flowstep {

class GraphView;

/// The commands that explore a graph, with their keys.
class GraphActions final : public QObject {
    Q_OBJECT

public:
    GraphActions(Workspace& workspace, GraphView& view, QMenu& menu, SelectionMenu& selectionMenu);

    /// Those that deserve a button, with the names of their icons.
    const std::vector<std::pair<QAction*, QString>>& buttons() const { return m_buttons; }

private:
    void addRunChoices();
    void addQuestions();
    void addViewChoices();
    void addCamera();
    QAction* addSwitch(const QString& text, const QKeySequence& key, bool ViewOptions::*part);
    /// The selected node, or the result of the selected scope. Empty if there is neither.
    const event::NodeAdded& chosenNode() const;

    Workspace& m_workspace;
    GraphView& m_view;
    QMenu& m_menu;
    SelectionMenu& m_selectionMenu;
    std::vector<std::pair<QAction*, QString>> m_buttons;
};

} // namespace flowstep
