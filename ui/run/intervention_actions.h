#pragma once

#include "ui/widgets/selection_menu.h"

namespace flowstep {

/// The commands by which the user takes the scheduler's place, or changes a queue or a variable. At
/// an earlier step they ask before they replay.
class InterventionActions final : public QObject {
    Q_OBJECT

public:
    InterventionActions(Workspace& workspace, QMenu& menu, SelectionMenu& selectionMenu);

private:
    void addThreadActions();
    void addValueActions();
    void addPresets();
    void add(const QString& text, const QKeySequence& key, const std::function<void()>& act,
             const std::function<bool()>& applies);

    const event::NodeAdded& selectedNode() const;
    /// The selected one, or with no selection the root of a hang. Empty if there is neither.
    const event::NodeAdded& chosenQueue() const;
    /// A thread in whose run the selected op is in that state, or `noId`.
    ThreadId threadWhere(event::OpState state) const;
    /// The selected one, or else the one that the selected op blocks, or `noId`.
    ThreadId chosenThread() const;
    void askForItem(const event::NodeAdded& queue, Stride stride);
    /// Has a field for each label, and gives the order with what was typed.
    void askForValues(const QString& title, const QStringList& labels, const Order& order,
                      Stride stride = Stride::Run);

    Workspace& m_workspace;
    QMenu& m_menu;
    SelectionMenu& m_selectionMenu;
};

} // namespace flowstep
