#pragma once

#include "ui/control/workspace.h"

#include <QTreeWidget>

#include <set>

namespace flowstep {

/// The scopes that the program opened, with their variables and queues. Reuse is marked both at the
/// variable and in the scope that found it.
class ScopeTree final : public QTreeWidget {
    Q_OBJECT

public:
    explicit ScopeTree(Workspace& workspace);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void rebuild();
    QTreeWidgetItem* scopeAt(const QString& path);
    QTreeWidgetItem* addNode(const QString& scope, const QString& label, NodeRef ref, Tone tone);
    void annotate(QTreeWidgetItem* item, const QString& note, bool isReuse) const;

    Workspace& m_workspace;
    std::optional<std::pair<GraphId, EventNumber>> m_version;
    std::map<QString, QTreeWidgetItem*> m_scopes;
    std::map<QTreeWidgetItem*, Selection> m_targets;
    std::set<std::string> m_collapsed;
};

} // namespace flowstep
