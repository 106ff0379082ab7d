#include "ui/control/workspace.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QLocale>
#include <algorithm>

namespace flowstep {

QString Selection::link(const QString& text) const {
    return QStringLiteral("<a style='text-decoration:none' href='select:%1/%2/%3/%4/%5/%6'>")
               .arg(static_cast<int>(kind))
               .arg(line.file)
               .arg(line.line)
               .arg(node.graph)
               .arg(node.node)
               .arg(thread) +
           text.toHtmlEscaped() + "</a>";
}

Selection Selection::fromAddress(const QString& address) {
    const QStringList parts = address.section(':', 1).split('/');
    const auto at = [&](int index) { return parts.value(index).toInt(); };
    return {static_cast<Kind>(at(0)), {at(1), at(2)}, {at(3), at(4)}, {}, at(5)};
}

Workspace::Workspace(const QString& workerExecutable, std::size_t memoryBudget)
    : m_debugger(workerExecutable, memoryBudget) {
    connect(&m_debugger, &Debugger::loaded, this, [this] {
        m_selection = {};
        m_choice.reset();
        m_index.reset();
        m_viewOptions = {};
        if (std::exchange(m_path, m_debugger.launch().program) != m_debugger.launch().program)
            m_runSetup = {};
    });
    connect(&m_debugger, &Debugger::changed, this, [this] {
        if (m_choice && m_choice->step != moment().state().step)
            m_choice.reset();
        emit changed();
    });
}

void Workspace::setTheme(const Theme& theme) {
    m_theme = theme;
    theme.applyToApplication();
    emit themeChanged();
    emit changed();
}

void Workspace::select(Selection selection) {
    m_selection = std::move(selection);
    if (moment().has(m_selection.node) && m_selection.node.graph != graph())
        m_choice = {moment().state().step, m_selection.node.graph, noId};
    emit selectionChanged();
    emit changed();
}

void Workspace::reveal(Selection selection) {
    select(std::move(selection));
    emit revealWanted();
}

void Workspace::travelTo(StepNumber step, Selection selection) {
    m_debugger.pause();
    m_debugger.seek(step);
    if (selection.kind != Selection::Kind::None)
        select(std::move(selection));
}

const GraphIndex& Workspace::index() const {
    const EventNumber changedAt = moment().changedAt(graph());
    if (!m_index || m_index->graph() != graph() || m_indexedAt != changedAt)
        m_index.emplace(moment(), graph());
    m_indexedAt = changedAt;
    return *m_index;
}

const Highlight* Workspace::highlight() const {
    return m_viewOptions.highlight && m_viewOptions.highlight->graph == graph()
               ? m_viewOptions.highlight.get()
               : nullptr;
}

void Workspace::give(Order order, std::optional<Stride> stride) {
    order.graph = graph();
    order.session = session();
    order.allowsStandIns = m_runSetup.allowsStandIns;
    m_debugger.order(std::move(order), stride);
}

void Workspace::setRunSetup(RunSetup setup) {
    m_runSetup = std::move(setup);
    emit changed();
}

std::vector<NodeId> Workspace::selectedNodes() const {
    std::vector<NodeId> nodes;
    const GraphId shown = graph();
    for (NodeId node = 0, count = moment().nodeCount(shown); node < count; ++node)
        if (isSelected({shown, node}))
            nodes.push_back(node);
    return nodes;
}

bool Workspace::isSelected(NodeRef node) const {
    switch (m_selection.kind) {
    case Selection::Kind::Line:
        return moment().node(node).line == m_selection.line;
    case Selection::Kind::Node:
        return node == m_selection.node;
    case Selection::Kind::Scope: {
        if (!m_selection.members.empty())
            return std::ranges::binary_search(m_selection.members, node.node);
        const std::string& name = moment().node(node).name;
        return name.starts_with(m_selection.scope) &&
               (name.size() == m_selection.scope.size() || name[m_selection.scope.size()] == '/');
    }
    case Selection::Kind::Thread:
        for (const auto& [queue, waiter] : moment().waitsOf(m_selection.thread))
            if (node == moment().nodeOf(waiter->actor) || node == moment().nodeOf(*queue))
                return true;
        return m_selection.thread < moment().structure().threads.size() &&
               moment().structure().threads[m_selection.thread].op == node;
    default:
        return false;
    }
}

SourceLine Workspace::selectedLine() const {
    const auto& threads = moment().state().threads;
    if (m_selection.kind == Selection::Kind::Line || m_selection.kind == Selection::Kind::None)
        return m_selection.line;
    if (m_selection.kind == Selection::Kind::Thread && m_selection.thread < threads.size() &&
        threads[m_selection.thread].now.line.isKnown())
        return threads[m_selection.thread].now.line;
    return moment().node(firstSelectedNode()).line;
}

NodeRef Workspace::firstSelectedNode() const {
    const std::vector<NodeId> nodes = selectedNodes();
    return nodes.empty() ? NodeRef() : NodeRef{graph(), nodes[0]};
}

GraphId Workspace::graph() const {
    return m_choice ? m_choice->graph : moment().state().graph;
}

SessionId Workspace::session() const {
    const auto& sessions = moment().state().sessions;
    const SessionId wanted = m_choice ? m_choice->session : moment().state().session;
    if (wanted != noId && sessions[wanted].graph == graph())
        return wanted;
    for (auto session = static_cast<SessionId>(sessions.size()) - 1; session >= 0; --session)
        if (sessions[session].graph == graph())
            return session;
    return noId;
}

ThreadId Workspace::thread() const {
    return m_selection.kind == Selection::Kind::Thread
               ? m_selection.thread
               : std::max(moment().state().lastStep.thread, mainThreadId);
}

void Workspace::switchTo(GraphId graph, SessionId session) {
    m_choice = {moment().state().step, graph, session};
    emit changed();
}

namespace {

/// Fills the blanks in one pass, so that an argument which looks like a blank stays as it is.
QString filled(const Message& message, const auto& literal, const auto& argument) {
    const QString wording =
        QCoreApplication::translate("Catalogue", std::string(wordingOf(message.id)).c_str());
    const QStringList pieces = wording.split('{');
    QString text = literal(pieces[0]);
    for (const QString& piece : pieces.mid(1)) {
        const std::size_t index = piece.section('}', 0, 0).toUInt();
        if (index < message.arguments.size())
            text += argument(qt(message.arguments[index]));
        text += literal(piece.section('}', 1));
    }
    return text;
}

} // namespace

QString richText(const std::vector<Message>& messages) {
    QStringList sentences;
    for (const Message& message : messages)
        sentences << filled(
            message, [](const QString& text) { return text.toHtmlEscaped(); },
            [](const QString& text) -> QString { return "<b>" + text.toHtmlEscaped() + "</b>"; });
    return sentences.join(' ');
}

QString plainText(const Message& message) {
    const auto same = [](const QString& text) { return text; };
    return filled(message, same, same);
}

QString explanationText(std::string_view english) {
    return QCoreApplication::translate("Ops", std::string(english).c_str());
}

QString reuseText(int count) {
    return count == 1 ? Workspace::tr("reused") : Workspace::tr("reused ×%1").arg(count);
}

QString stepLink(StepNumber step) {
    return QStringLiteral("<a style='text-decoration:none' href='step:%1'>").arg(step) +
           Workspace::tr("step %1").arg(countText(step)) + "</a>";
}

QString countText(std::int64_t count) {
    return QLocale(QLocale::English).toString(qlonglong{count});
}

QString lineText(const Moment& moment, SourceLine line) {
    const auto& files = moment.structure().files;
    if (line.file <= 0 || line.file >= files.size())
        return Workspace::tr("line %1").arg(line.line);
    return Workspace::tr("%1, line %2")
        .arg(QFileInfo(qt(files[line.file].path)).fileName(), QString::number(line.line));
}

} // namespace flowstep
