#include "ui/workspace/workspace.h"

#include "ui/source/live_run.h"
#include "ui/source/saved_run.h"

#include <algorithm>

namespace flowstep {

Workspace::Workspace(QString workerExecutable, std::size_t memoryBudget)
    : m_workerExecutable(std::move(workerExecutable)), m_memoryBudget(memoryBudget),
      m_source(new RunSource({}, memoryBudget, RunSource::Status::Unopened)), m_cursor(*m_source) {
    m_source->setParent(this);
    connect(&m_cursor, &Cursor::changed, this, [this] {
        if (m_choice && m_choice->step != m_cursor.step())
            m_choice.reset();
        m_updates.post(Change::Cursor);
    });
}

Workspace::~Workspace() {
    // The source is deleted after the spool and the cursor, and must not use them meanwhile.
    m_source->retire();
}

LiveRun* Workspace::liveRun() {
    return qobject_cast<LiveRun*>(m_source);
}

const LiveRun* Workspace::liveRun() const {
    return qobject_cast<const LiveRun*>(m_source);
}

RunSource* Workspace::makeSource(Launch launch) {
    if (const QString problem = launch.problem(); !problem.isEmpty())
        return new RunSource(std::move(launch), m_memoryBudget, RunSource::Status::Unopened,
                             problem);
    if (isTraceFile(launch.program.toStdString()))
        return new SavedRun(std::move(launch), m_memoryBudget, m_spool);
    auto* run = new LiveRun(std::move(launch), m_memoryBudget, m_workerExecutable, m_spool);
    connect(run, &LiveRun::replied, this, [this](const Reply& reply) {
        if (const auto* value = std::get_if<reply::ValueSent>(&reply))
            emit valueSent(*value);
        else if (const auto* saved = std::get_if<reply::GraphSaved>(&reply))
            emit graphSaved(qt(saved->path), qt(saved->error));
    });
    return run;
}

void Workspace::load(Launch launch) {
    if (m_edits != nullptr)
        m_edits->applyTo(launch);
    if (launch.program != this->launch().program)
        m_runSetup = {};
    m_selection = {};
    m_choice.reset();
    m_index.reset();
    m_viewOptions = {};

    m_source->retire();
    m_source = makeSource(std::move(launch));
    m_source->setParent(this);
    m_cursor.attach(*m_source);
    m_updates.post(Change::Run | Change::Selection | Change::View | Change::Lesson);
    emit loaded();
    m_source->start();
}

void Workspace::takeUpEdits() {
    if (m_source->status() == RunSource::Status::Waiting && recording().lastStep() == 0 &&
        m_edits != nullptr && m_edits->areNewerThanRun())
        restart();
}

void Workspace::branch(Launch launch, std::optional<command::GiveOrder> order) {
    LiveRun::Branch branch{recording().replayTo(m_cursor.step()), moment().state().fingerprint,
                           liveRun() != nullptr ? liveRun()->inputs() : QStringList(),
                           std::move(order)};
    load(std::move(launch));
    if (m_source->isAlive())
        liveRun()->replay(std::move(branch));
}

void Workspace::go(const Move& move) {
    takeUpEdits();
    m_cursor.go(move);
}

void Workspace::travelTo(StepNumber step, Selection selection) {
    m_cursor.pause();
    m_cursor.seek(step);
    if (selection.kind != Selection::Kind::None)
        select(std::move(selection));
}

void Workspace::give(Order order, std::optional<Stride> stride) {
    if (!m_cursor.canOrder())
        return;
    if (m_cursor.isAnimating())
        m_cursor.pause();
    order.graph = graph();
    order.session = session();
    order.allowsStandIns = m_runSetup.allowsStandIns;
    command::GiveOrder given{std::move(order)};
    if (stride)
        given.move = Move{*stride};
    if (m_cursor.isLive())
        liveRun()->give(std::move(given));
    else
        emit branchWanted(given);
}

void Workspace::setBreakpoints(std::vector<Breakpoint> breakpoints) {
    m_source->setBreakpoints(std::move(breakpoints));
    m_updates.post(Change::View);
    emit breakpointsSet();
}

void Workspace::setMode(Mode mode) {
    m_mode = mode;
    if (mode != Mode::StartPage)
        m_workMode = mode;
    m_updates.post(Change::Mode);
}

void Workspace::setTheme(const Theme& theme) {
    m_theme = theme;
    theme.applyToApplication();
    m_updates.post(Change::Theme);
}

void Workspace::select(Selection selection) {
    m_selection = std::move(selection);
    if (moment().has(m_selection.node) && m_selection.node.graph != graph())
        switchTo(m_selection.node.graph, noId);
    m_updates.post(Change::Selection);
}

void Workspace::reveal(Selection selection) {
    select(std::move(selection));
    emit revealWanted();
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

void Workspace::setRunSetup(RunSetup setup) {
    m_runSetup = std::move(setup);
    m_updates.post(Change::View);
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
    m_updates.post(Change::View);
}

} // namespace flowstep
