#include "ui/inspector/inspector.h"

#include "engine/recording/graph_queries.h"
#include "engine/recording/op_kinds.h"
#include "engine/recording/value_text.h"
#include "ui/state/row.h"
#include "ui/workspace/wording.h"

#include <algorithm>

namespace flowstep {
namespace {

using namespace event;

constexpr qsizetype mostListed = 30;

QString escaped(std::string_view text) {
    return qt(text).toHtmlEscaped();
}

/// Writes the inspector's page.
class Page {
    Q_DECLARE_TR_FUNCTIONS(Inspector)

public:
    explicit Page(const Workspace& workspace)
        : m_workspace(workspace), m_moment(workspace.moment()), m_graph(workspace.graph()) {}

    QString write() {
        const Selection& selection = m_workspace.selection();
        if (selection.kind == Selection::Kind::Line)
            writeGroup(lineText(m_moment, selection.line), tr("This line has built no op so far."));
        else if (selection.kind == Selection::Kind::Scope)
            writeGroup(qt(selection.scope) + (selection.members.empty() ? "/" : ""),
                       tr("This scope holds no op so far."));
        else if (selection.kind == Selection::Kind::Thread &&
                 selection.thread < m_moment.state().threads.size())
            writeThread(selection.thread);
        else if (const NodeRef ref = m_moment.has(selection.node) ? selection.node : nodeOfStep();
                 m_moment.has(ref))
            writeNode(m_moment.node(ref));
        else
            m_head = muted(
                m_workspace.source().isGraphFile()
                    ? tr("Click an op, a scope, a variable or a queue to see it here.")
                    : tr("Click an op, a variable, a queue, a thread or a line to see it here."));
        return m_head + "<table cellspacing='0' cellpadding='1'>" + m_rows + "</table>";
    }

private:
    NodeRef nodeOfStep() const {
        for (const auto* binding : m_moment.happened<NameBound>())
            if (binding->graph != noId && binding->kind != SubjectKind::Session)
                return {binding->graph, binding->id};
        const auto built = m_moment.happened<NodeAdded>();
        return built.empty() ? m_moment.nodeOfStep() : built.back()->ref;
    }
    QString muted(const QString& html) const {
        return "<span style='color:" + m_workspace.theme().color(Tone::Muted).name() + "'>" + html +
               "</span>";
    }
    QString linkTo(NodeRef ref) const {
        const QString name = qt(m_moment.nameOf(ref));
        const QString scope = qt(m_workspace.selection().scope) + "/";
        return Selection::ofNode(ref).link(name.startsWith(scope) ? name.mid(scope.size()) : name);
    }
    QString linkTo(SourceLine line) const {
        return line.isKnown() ? Selection::ofLine(line).link(lineText(m_moment, line)) : QString();
    }
    void setHead(const QString& title, const QString& kind, const QString& explanation) {
        m_head = "<b>" + title.toHtmlEscaped() + "</b> &nbsp;" + muted(kind.toHtmlEscaped());
        if (!explanation.isEmpty())
            m_head += "<div style='margin-bottom:4px'>" + explanation.toHtmlEscaped() + "</div>";
    }
    void addRow(const QString& label, const QString& html) {
        if (!html.isEmpty())
            m_rows += "<tr><td style='padding-right:8px; white-space:pre'>" +
                      muted(label.toHtmlEscaped()) + "</td><td>" + html + "</td></tr>";
    }
    void addRow(const QString& label, const QStringList& items, const QString& separator = ", ") {
        const qsizetype more = items.size() - mostListed;
        addRow(label, items.mid(0, mostListed).join(separator) +
                          (more > 0 ? separator + muted(tr("and %1 more").arg(countText(more)))
                                    : QString()));
    }
    QString valueHtml(const ValueSummary* value) const {
        if (!value)
            return {};
        constexpr std::int64_t mostElements = 8;
        const ValueSummary now = m_moment.current(*value);
        const std::shared_ptr statistics = isListed(now) ? nullptr : statisticsIn(now);
        const std::string facts =
            statistics == nullptr ? ""
                                  : fmt::format(" {} {} {}", nonFiniteText(*statistics),
                                                rangeText(*statistics), histogramText(*statistics));
        return "<a style='text-decoration:none' href='value:'><b>" +
               escaped(
                   valueText(now, now.statistics != nullptr ? mostElements / 2 : mostElements)) +
               "</b></a>" + withHistogramDrawn(escaped(facts)) + sharingText(*value);
    }

    /// A tensor in a variable's buffer changes with it, which explains the strangest results.
    QString sharingText(const ValueSummary& value) const {
        if (value.buffer == 0 || m_workspace.session() == noId)
            return {};
        for (const auto& [node, variable] :
             m_moment.state().sessions[m_workspace.session()].variables)
            if (variable->value.buffer == value.buffer && &variable->value != &value)
                return " " + muted(tr("shares the buffer of")) + " " +
                       linkTo(NodeRef{m_graph, node});
        return {};
    }

    void writeNode(const NodeAdded& node) {
        const auto& types = m_moment.structure().opTypes;
        const auto type = types.find(node.type);
        const QString names = qt(m_moment.pythonNames(node.ref));
        setHead(names.isEmpty() ? qt(node.name) : names, qt(node.type),
                type == types.end() ? QString() : qt(type->second.explanation));
        if (!node.obstacle.empty())
            addRow(tr("cannot run"), escaped(node.obstacle));
        writeChanges(node);
        writeValues(node);
        writeEdges(node);
        writeUsers(node);
        if (!names.isEmpty())
            addRow(tr("name"), escaped(node.name));
        addRow(tr("built at"), linkTo(node.line));
        addRow(tr("device"), escaped(node.device));
        QStringList collections;
        for (const auto& [since, item] : m_moment.soFar(m_moment.graph(node.ref.graph).collected))
            if (item.ref == node.ref)
                collections << escaped(item.key);
        collections.removeDuplicates();
        addRow(tr("collections"), collections);
        QStringList attributes;
        for (const auto& [name, text] : node.attributes)
            if (!isBorrowed(node) || (name != "borrowed" && name != "token"))
                attributes << escaped(name) + " = " + escaped(text);
        addRow(tr("attributes"), attributes, "<br>");
    }

    void writeValues(const NodeAdded& node) {
        const SessionId session = m_workspace.session();
        if (const VariableState* variable = m_moment.variable(session, node.ref.node)) {
            addRow(tr("holds"), valueHtml(&variable->value));
            addRow(tr("written at"), stepLink(variable->writtenAt));
            addRow(tr("held"), escaped(briefText(variable->previous)));
        } else {
            addRow(tr("checkpoint"), valueHtml(m_moment.checkpointValue(node.ref)));
        }
        if (const QueueState* queue = m_moment.queue(session, node.ref.node)) {
            QStringList items(static_cast<qsizetype>(queue->items.size()));
            for (qsizetype index = 0; index < std::min(items.size(), mostListed); ++index) {
                const RecordedItem& item = queue->items[index];
                for (const ValueSummary& component : item.components)
                    items[index] += valueHtml(&component) + " ";
                items[index] +=
                    muted(tr("from %1 at").arg(escaped(m_moment.threadLabel(item.enqueuedBy)))) +
                    " " + stepLink(item.enqueuedAt);
            }
            addRow(tr("holds"), items, "<br>");
        }
        const RunState& run = m_moment.runOf(m_workspace.thread());
        const bool isOfGraph = m_moment.graphOf(run) == node.ref.graph;
        QStringList outputs;
        for (int index = 0; index < node.outputs.size(); ++index) {
            const ValueSummary* value = node.constant.hasValue() ? &node.constant
                                        : isOfGraph && node.role != OpRole::Variable
                                            ? m_moment.valueIn(run, {node.ref.node, index})
                                            : nullptr;
            outputs << muted(escaped(fmt::format("{} {}", node.outputs[index].dtype,
                                                 node.outputs[index].shape))) +
                           " " + valueHtml(value);
        }
        addRow(tr("gives"), outputs, "<br>");
        const OpStatus* status = isOfGraph ? m_moment.statusIn(run, node.ref.node) : nullptr;
        if (status && status->iteration != noId)
            addRow(tr("iteration"), QString::number(status->iteration));
        if (status && status->state == OpState::Done && status->changedAt != m_moment.state().step)
            addRow(tr("fired at"), stepLink(status->changedAt));
    }

    void addLinks(const QString& label, const std::vector<NodeId>& nodes) {
        QStringList links(static_cast<qsizetype>(nodes.size()));
        for (qsizetype index = 0; index < std::min(links.size(), mostListed); ++index)
            links[index] = linkTo(NodeRef{m_graph, nodes[index]});
        addRow(label, links);
    }

    void writeChanges(const NodeAdded& node) {
        const auto& comparison = m_workspace.viewOptions().comparison;
        if (!comparison || !comparison->changed.contains(node.name))
            return;
        QStringList changes;
        for (const QString& change : comparison->changed.at(node.name))
            changes << change.toHtmlEscaped();
        addRow(tr("changed"), changes, "<br>");
    }

    void writeEdges(const NodeAdded& node) {
        if (node.ref.graph != m_graph)
            return;
        QStringList inputs;
        for (const Port& input : node.inputs)
            inputs << Selection::ofNode({m_graph, input.node})
                          .link(qt(m_moment.nameOf(m_graph, input)));
        addRow(tr("takes"), inputs);
        addLinks(tr("waits for"), node.controlInputs);
        if (node.role != OpRole::Queue)
            addLinks(tr("used by"), m_workspace.index().consumersOf(node.ref.node));
        addLinks(tr("awaited by"), m_workspace.index().awaitersOf(node.ref.node));
    }

    void writeUsers(const NodeAdded& node) {
        if (node.ref.graph != m_graph)
            return;
        if (node.role == OpRole::Variable && m_workspace.source().isGraphFile())
            addLinks(tr("shared by"), inferSharers(m_moment, m_workspace.index(), node.ref.node));
        if (node.role != OpRole::Queue)
            return;
        const QueueUsers users = usersOfQueue(m_moment, m_workspace.index(), node.ref.node);
        addLinks(tr("producers"), users.producers);
        addLinks(tr("consumers"), users.consumers);
        std::map<NodeId, int> threads;
        for (const NodeId op : users.runnerOps)
            ++threads[op];
        QStringList runners;
        for (const auto& [op, count] : threads)
            runners << linkTo(NodeRef{m_graph, op}) +
                           (count > 1 ? " " + muted(tr("in %1 threads").arg(count)) : "");
        addRow(tr("runners"), runners);
        std::vector<NodeId> others = m_workspace.index().consumersOf(node.ref.node);
        std::erase_if(others, [&](NodeId op) {
            return std::ranges::count(users.producers, op) +
                       std::ranges::count(users.consumers, op) >
                   0;
        });
        addLinks(tr("used by"), others);
    }

    void writeGroup(const QString& title, const QString& ifEmpty) {
        const ParameterCounts& counts = m_workspace.model().parameters;
        std::vector<NodeId> variables;
        std::vector<NodeId> ops;
        std::int64_t parameters = 0;
        for (const NodeId id : m_workspace.selectedNodes()) {
            (m_moment.node({m_graph, id}).role == OpRole::Variable ? variables : ops).push_back(id);
            parameters += counts.of(id);
        }
        setHead(title, {}, variables.empty() && ops.empty() ? ifEmpty : QString());
        addRow(tr("parameters"), parameters > 0 ? countText(parameters) : QString());
        addLinks(tr("variables"), variables);
        addLinks(tr("ops"), ops);
    }

    void writeThread(ThreadId thread) {
        const Row row = threadRow(m_moment, thread);
        setHead(row.title, tr("thread"), (QStringList(row.note) + row.details).join("; "));
        addRow(tr("stands at"), linkTo(m_moment.state().threads[thread].now.line));
        if (thread >= m_moment.structure().threads.size())
            return;
        const ThreadStarted& started = m_moment.structure().threads[thread];
        addRow(tr("name"), escaped(started.name));
        addRow(tr("runs"), m_moment.has(started.op) ? linkTo(started.op) : QString());
        addRow(tr("daemon"), started.isDaemon ? tr("yes") : tr("no"));
    }

    const Workspace& m_workspace;
    const Moment& m_moment;
    GraphId m_graph;
    QString m_head;
    QString m_rows;
};

} // namespace

Inspector::Inspector(Workspace& workspace) : LinkedText(workspace) {
    setAccessibleName(tr("Inspector"));
    workspace.onFlush(this, Change::Content, &Inspector::refresh);
}

void Inspector::refresh(const Workspace& workspace) {
    // Nobody can read about thirty ops a second.
    const bool isBlur =
        workspace.source().isRunningFree() && workspace.selection().kind == Selection::Kind::None;
    if (!isBlur)
        display(Page(workspace).write());
}

} // namespace flowstep
