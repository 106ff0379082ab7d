#include "ui/inspector/inspector.h"

#include "ui/state/row.h"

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
            writeGroup(qt(selection.scope) + "/", tr("This scope holds no op so far."));
        else if (selection.kind == Selection::Kind::Thread &&
                 selection.thread < m_moment.state().threads.size())
            writeThread(selection.thread);
        else if (const NodeRef ref = m_moment.has(selection.node) ? selection.node : nodeOfStep();
                 m_moment.has(ref))
            writeNode(m_moment.node(ref));
        else
            m_head =
                muted(tr("Click an op, a variable, a queue, a thread or a line to see it here."));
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
        return Selection::ofNode(ref).link(qt(m_moment.nameOf(ref)));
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
                          (more > 0 ? separator + muted(tr("and %1 more").arg(more)) : QString()));
    }
    QString valueHtml(const ValueSummary* value) const {
        if (!value)
            return {};
        return "<b>" + escaped(valueText(m_moment.current(*value), ValueSummary::maxElements)) +
               "</b>";
    }

    void writeNode(const NodeAdded& node) {
        const auto& explanations = m_moment.structure().explanations;
        const auto explanation = explanations.find(node.type);
        const QString names = qt(m_moment.pythonNames(node.ref));
        setHead(names.isEmpty() ? qt(node.name) : names, qt(node.type),
                explanation == explanations.end() ? QString() : qt(explanation->second));
        writeValues(node);
        writeEdges(node);
        addRow(tr("name"), escaped(node.name));
        addRow(tr("built at"), linkTo(node.line));
        QStringList attributes;
        for (const auto& [name, text] : node.attributes)
            attributes << escaped(name) + " = " + escaped(text);
        addRow(tr("attributes"), attributes, "<br>");
    }

    void writeValues(const NodeAdded& node) {
        const SessionId session = m_workspace.session();
        if (const VariableState* variable = m_moment.variable(session, node.ref.node)) {
            addRow(tr("holds"), valueHtml(&variable->value));
            addRow(tr("held"), escaped(valueText(variable->previous, ValueSummary::maxElements)));
        }
        if (const QueueState* queue = m_moment.queue(session, node.ref.node)) {
            QStringList items(static_cast<qsizetype>(queue->items.size()));
            for (qsizetype index = 0; index < std::min(items.size(), mostListed); ++index)
                for (const ValueSummary& component : queue->items[index].components)
                    items[index] += escaped(valueText(m_moment.current(component))) + " ";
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
            outputs << valueHtml(value) + " " +
                           muted(escaped(fmt::format("{} {}", node.outputs[index].dtype,
                                                     node.outputs[index].shape)));
        }
        addRow(tr("gives"), outputs, "<br>");
        if (const OpStatus* status = isOfGraph ? m_moment.statusIn(run, node.ref.node) : nullptr;
            status && status->iteration != noId)
            addRow(tr("iteration"), QString::number(status->iteration));
    }

    void writeEdges(const NodeAdded& node) {
        const GraphId graph = node.ref.graph;
        QStringList inputs;
        QStringList awaited;
        QStringList consumers;
        QStringList awaiting;
        for (const Port& input : node.inputs)
            inputs
                << Selection::ofNode({graph, input.node}).link(qt(m_moment.nameOf(graph, input)));
        for (const NodeId control : node.controlInputs)
            awaited << linkTo(NodeRef{graph, control});
        for (NodeId id = 0; id < m_moment.nodeCount(graph); ++id) {
            const NodeAdded& other = m_moment.node({graph, id});
            if (std::any_of(other.inputs.begin(), other.inputs.end(),
                            [&](Port input) { return input.node == node.ref.node; }))
                consumers << linkTo(other.ref);
            if (std::count(other.controlInputs.begin(), other.controlInputs.end(), node.ref.node))
                awaiting << linkTo(other.ref);
        }
        addRow(tr("takes"), inputs);
        addRow(tr("waits for"), awaited);
        addRow(tr("used by"), consumers);
        addRow(tr("awaited by"), awaiting);
    }

    void writeGroup(const QString& title, const QString& ifEmpty) {
        QStringList variables;
        QStringList ops;
        for (NodeId id = 0; id < m_moment.nodeCount(m_graph); ++id)
            if (const NodeRef ref{m_graph, id}; m_workspace.isSelected(ref))
                (m_moment.node(ref).role == OpRole::Variable ? variables : ops) << linkTo(ref);
        setHead(title, {}, variables.isEmpty() && ops.isEmpty() ? ifEmpty : QString());
        addRow(tr("variables"), variables);
        addRow(tr("ops"), ops);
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

Inspector::Inspector(Workspace& workspace) : LinkedText(workspace), m_workspace(workspace) {
    setAccessibleName(tr("Inspector"));
    connect(&workspace, &Workspace::changed, this, &Inspector::refresh);
}

void Inspector::showEvent(QShowEvent* event) {
    LinkedText::showEvent(event);
    refresh();
}

void Inspector::refresh() {
    // Nobody can read about thirty ops a second.
    const bool isBlur = m_workspace.debugger().isRunningFree() &&
                        m_workspace.selection().kind == Selection::Kind::None;
    if (isVisible() && !isBlur)
        display(Page(m_workspace).write());
}

} // namespace flowstep
