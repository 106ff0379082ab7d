#include "ui/scopes/scope_tree.h"

#include <QHeaderView>

namespace flowstep {

ScopeTree::ScopeTree(Workspace& workspace) : m_workspace(workspace) {
    setAccessibleName(tr("Scopes"));
    setColumnCount(2);
    setHeaderHidden(true);
    setUniformRowHeights(true);
    setIndentation(14);
    setFocusPolicy(Qt::NoFocus);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    connect(this, &QTreeWidget::itemClicked, this,
            [this](QTreeWidgetItem* item) { m_workspace.select(m_targets[item]); });
    connect(this, &QTreeWidget::itemCollapsed, this,
            [this](QTreeWidgetItem* item) { m_collapsed.insert(m_targets[item].scope); });
    connect(this, &QTreeWidget::itemExpanded, this,
            [this](QTreeWidgetItem* item) { m_collapsed.erase(m_targets[item].scope); });
    connect(&workspace.debugger(), &Debugger::loaded, this, [this] { m_version.reset(); });
    connect(&workspace, &Workspace::themeChanged, this, [this] { m_version.reset(); });
    connect(&workspace, &Workspace::changed, this, &ScopeTree::refresh);
}

void ScopeTree::showEvent(QShowEvent* event) {
    QTreeWidget::showEvent(event);
    refresh();
}

void ScopeTree::refresh() {
    if (!isVisible())
        return;
    const GraphId graph = m_workspace.graph();
    const std::pair version(graph, m_workspace.moment().changedAt(graph));
    if (std::exchange(m_version, version) != version)
        rebuild();
    for (const auto& [item, target] : m_targets)
        item->setSelected(target.kind != Selection::Kind::None &&
                          target == m_workspace.selection());
}

void ScopeTree::rebuild() {
    const Moment& moment = m_workspace.moment();
    const GraphStructure& graph = moment.graph(m_workspace.graph());
    clear();
    m_targets.clear();
    m_scopes = {{QString(), invisibleRootItem()}};
    for (const auto& [since, scope] : moment.soFar(graph.scopes))
        if (!scope.path.empty())
            annotate(scopeAt(qt(scope.path)),
                     scope.isVariableScope ? tr("variable scope") : tr("name scope"), false);
    const auto addByName = [&](NodeRef ref, Tone tone) {
        const QString name = qt(moment.node(ref).name);
        return addNode(name.section('/', 0, -2), name.section('/', -1), ref, tone);
    };
    for (const auto& [since, variable] : moment.soFar(graph.variables)) {
        const int reuses = moment.reuseCount(variable.ref);
        annotate(addByName(variable.ref, Tone::Variable),
                 reuses > 0 ? reuseText(reuses) : tr("variable"), reuses > 0);
    }
    for (const auto& [since, queue] : moment.soFar(graph.queues))
        annotate(addByName(queue, Tone::Queue), tr("queue"), false);
    std::set<std::pair<std::string, NodeRef>> listed;
    for (const auto& [since, reuse] : moment.soFar(graph.reuses))
        if (listed.emplace(reuse.nameScope, reuse.ref).second)
            annotate(addNode(qt(reuse.nameScope), "→ " + qt(moment.node(reuse.ref).name), reuse.ref,
                             Tone::Variable),
                     tr("shared"), true);
    if (topLevelItemCount() == 0)
        (new QTreeWidgetItem(this, {tr("No scopes or variables yet.")}))->setDisabled(true);
}

QTreeWidgetItem* ScopeTree::scopeAt(const QString& path) {
    QTreeWidgetItem* scope = invisibleRootItem();
    QString prefix;
    for (const QString& part : path.split('/', Qt::SkipEmptyParts)) {
        prefix += prefix.isEmpty() ? part : "/" + part;
        QTreeWidgetItem*& item = m_scopes[prefix];
        if (!item) {
            item = new QTreeWidgetItem(scope, {part + "/"});
            m_targets[item] = Selection::ofScope(prefix.toStdString());
            item->setExpanded(!m_collapsed.contains(prefix.toStdString()));
        }
        scope = item;
    }
    return scope;
}

QTreeWidgetItem* ScopeTree::addNode(const QString& scope, const QString& label, NodeRef ref,
                                    Tone tone) {
    auto* item = new QTreeWidgetItem(scopeAt(scope), {label});
    item->setForeground(0, m_workspace.theme().color(tone));
    item->setFont(0, m_workspace.theme().font(1, QFont::DemiBold));
    m_targets[item] = Selection::ofNode(ref);
    return item;
}

void ScopeTree::annotate(QTreeWidgetItem* item, const QString& note, bool isReuse) const {
    const Theme& theme = m_workspace.theme();
    item->setText(1, note);
    item->setFont(1, theme.font(0.93, isReuse ? QFont::DemiBold : QFont::Normal));
    item->setForeground(1, theme.color(isReuse ? Tone::Variable : Tone::Muted));
    item->setBackground(1, isReuse ? QBrush(theme.tint(Tone::Variable)) : QBrush());
}

} // namespace flowstep
