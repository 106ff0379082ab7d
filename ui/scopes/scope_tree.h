#pragma once

#include "ui/workspace/workspace.h"

#include <QTreeWidget>

#include <map>

namespace flowstep {

/// The scopes with their variables, parameter totals and queues. Reuse is marked both at the
/// variable and in the scope that found it. For a file it is inferred.
class ScopeTree final : public QTreeWidget {
    Q_OBJECT

public:
    explicit ScopeTree(Workspace& workspace);

private:
    void refresh(const Workspace& workspace, Changes changes);
    void rebuild();
    void addVariables();
    void addQueues();
    QTreeWidgetItem* addByName(NodeRef ref, Tone tone);
    QTreeWidgetItem* scopeAt(const QString& path);
    QTreeWidgetItem* addNode(const QString& scope, const QString& label, NodeRef ref, Tone tone);
    void annotate(QTreeWidgetItem* item, const QString& note, bool isReuse) const;

    const Workspace& m_workspace;
    std::pair<GraphId, EventNumber> m_version;
    std::map<QString, QTreeWidgetItem*> m_scopes;
    std::map<QTreeWidgetItem*, Selection> m_targets;
    std::map<std::string, bool> m_isExpanded; ///< Where the user has chosen.
    bool m_startsExpanded = true;
};

} // namespace flowstep
