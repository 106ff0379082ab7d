#include "ui/scopes/scope_tree.h"

#include "engine/recording/graph_queries.h"
#include "ui/workspace/wording.h"

#include <QHeaderView>
#include <algorithm>
#include <set>

namespace flowstep {

ScopeTree::ScopeTree(Workspace& workspace) : m_workspace(workspace) {
    setAccessibleName(tr("Scopes"));
    setColumnCount(2);
    setHeaderHidden(true);
    setUniformRowHeights(true);
    setIndentation(14);
    setTextElideMode(Qt::ElideMiddle);
    setFocusPolicy(Qt::NoFocus);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    connect(this, &QTreeWidget::itemClicked, this,
            [this, &workspace](QTreeWidgetItem* item) { workspace.reveal(m_targets[item]); });
    connect(this, &QTreeWidget::itemCollapsed, this,
            [this](QTreeWidgetItem* item) { m_isExpanded[m_targets[item].scope] = false; });
    connect(this, &QTreeWidget::itemExpanded, this,
            [this](QTreeWidgetItem* item) { m_isExpanded[m_targets[item].scope] = true; });
    workspace.onFlush(this, Change::Content, &ScopeTree::refresh);
}

void ScopeTree::refresh(const Workspace& workspace, Changes changes) {
    if (changes.testFlag(Change::Start))
        m_isExpanded.clear();
    const GraphId graph = workspace.graph();
    const std::pair version(graph, workspace.moment().changedAt(graph));
    if (std::exchange(m_version, version) != version ||
        changes.testAnyFlags(Change::Run | Change::Theme))
        rebuild();
    for (const auto& [item, target] : m_targets)
        item->setSelected(target.kind != Selection::Kind::None && target == workspace.selection());
}

void ScopeTree::rebuild() {
    const Moment& moment = m_workspace.moment();
    const GraphStructure& graph = moment.graph(m_workspace.graph());
    constexpr std::size_t mostVariablesInSight = 40;
    const QSignalBlocker quiet(this); // What opens here is no choice of the user's.
    m_startsExpanded = graph.variables.size() <= mostVariablesInSight;
    clear();
    m_targets.clear();
    m_scopes = {{QString(), invisibleRootItem()}};
    for (const auto& [since, scope] : moment.soFar(graph.scopes))
        if (!scope.path.empty())
            annotate(scopeAt(qt(scope.path)),
                     scope.isVariableScope ? tr("variable scope") : tr("name scope"), false);
    addVariables();
    addQueues();
    if (topLevelItemCount() == 0)
        (new QTreeWidgetItem(this, {tr("No scopes or variables yet.")}))->setDisabled(true);
}

void ScopeTree::addVariables() {
    const Moment& moment = m_workspace.moment();
    const GraphStructure& graph = moment.graph(m_workspace.graph());
    const ParameterCounts& counts = m_workspace.model().parameters;
    std::map<QTreeWidgetItem*, std::int64_t> totals;
    std::set<std::pair<QString, NodeRef>> sharings;
    for (const auto& [since, reuse] : moment.soFar(graph.reuses))
        sharings.emplace(qt(reuse.nameScope), reuse.ref);
    for (const auto& [since, variable] : moment.soFar(graph.variables)) {
        QTreeWidgetItem* item = addByName(variable.ref, Tone::Variable);
        QString note = variable.shape.rank() == 0 ? tr("scalar")
                                                  : qt(toString(variable.shape)).replace(", ", "×");
        const int reuses = moment.reuseCount(variable.ref);
        const std::vector<NodeId> sharers =
            m_workspace.source().isGraphFile()
                ? inferSharers(moment, m_workspace.index(), variable.ref.node)
                : std::vector<NodeId>();
        if (reuses > 0 || !sharers.empty())
            note += " " + (reuses > 0 ? reuseText(reuses) : tr("shared"));
        annotate(item, note, reuses > 0 || !sharers.empty());
        if (!sharers.empty())
            item->setToolTip(1, tr("Inferred: like ops in %1 scopes use it.").arg(sharers.size()));
        for (QTreeWidgetItem* scope = item->parent(); scope; scope = scope->parent())
            totals[scope] += counts.of(variable.ref.node);
        totals[nullptr] += counts.of(variable.ref.node);
    }
    for (const auto& [scope, variable] : sharings)
        annotate(addNode(scope, "→ " + qt(moment.node(variable).name), variable, Tone::Variable),
                 tr("shared"), true);
    for (const auto& [scope, total] : totals) {
        if (total == 0)
            continue;
        QTreeWidgetItem* item = scope ? scope : new QTreeWidgetItem({tr("all parameters")});
        if (!scope)
            insertTopLevelItem(0, item);
        annotate(item, scope ? tr("Σ %1").arg(countText(total)) : countText(total), false);
        item->setToolTip(1, tr("The elements of its trainable variables."));
    }
}

void ScopeTree::addQueues() {
    const Moment& moment = m_workspace.moment();
    for (const auto& [since, queue] : moment.soFar(moment.graph(m_workspace.graph()).queues)) {
        QTreeWidgetItem* item = addByName(queue, Tone::Queue);
        annotate(item, tr("queue"), false);
        const QueueUsers users = usersOfQueue(moment, m_workspace.index(), queue.node);
        for (const auto* ops : {&users.producers, &users.consumers}) {
            for (const NodeId op : *ops) {
                auto* user = new QTreeWidgetItem(
                    item, {qt(moment.nameOf({queue.graph, op})).section('/', -1)});
                m_targets[user] = Selection::ofNode({queue.graph, op});
                const auto threads = std::ranges::count(users.runnerOps, op);
                annotate(user,
                         ops == &users.consumers ? tr("consumer")
                         : threads == 0          ? tr("producer")
                         : threads == 1          ? tr("runner")
                                                 : tr("runner ×%1").arg(threads),
                         false);
            }
        }
        item->setExpanded(m_startsExpanded);
    }
}

QTreeWidgetItem* ScopeTree::addByName(NodeRef ref, Tone tone) {
    const QString name = qt(m_workspace.moment().node(ref).name);
    return addNode(name.section('/', 0, -2), name.section('/', -1), ref, tone);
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
            const auto choice = m_isExpanded.find(prefix.toStdString());
            item->setExpanded(choice != m_isExpanded.end() ? choice->second : m_startsExpanded);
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
