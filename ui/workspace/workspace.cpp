#include "ui/workspace/workspace.h"

#include "ui/source/live_run.h"
#include "ui/source/saved_run.h"

#include <algorithm>

namespace flowstep {

Workspace::Workspace(QString workerExecutable, std::size_t memoryBudget)
    : m_means{std::move(workerExecutable), memoryBudget},
      m_source(new RunSource({}, m_means, RunSource::Status::Unopened)), m_cursor(*m_source) {
    m_source->setParent(this);
    connect(&m_cursor, &Cursor::changed, this, [this] {
        if (m_choice && m_choice->step != m_cursor.step())
            m_choice.reset();
        if (m_replay != nullptr && !m_replay->isReplaying() &&
            m_replay->origin->step != m_cursor.step())
            endReplay();
        if (std::exchange(m_shownEvents, moment().state().events) != moment().state().events)
            m_debugOptions.array.reset();
        m_rest.start();
        m_updates.post(Change::Cursor);
    });
    m_replayProgress.setInterval(250);
    connect(&m_replayProgress, &QTimer::timeout, this, [this] { m_updates.post(Change::View); });
    m_rest.setSingleShot(true);
    m_rest.setInterval(200);
    connect(&m_rest, &QTimer::timeout, this, &Workspace::prepareValues);
}

Workspace::~Workspace() {
    // The sources are deleted after the cursor, and must not use it meanwhile.
    for (RunSource* source : findChildren<RunSource*>())
        source->retire();
}

LiveRun* Workspace::liveRun() {
    return qobject_cast<LiveRun*>(m_source);
}

const LiveRun* Workspace::liveRun() const {
    return qobject_cast<const LiveRun*>(m_source);
}

RunSource* Workspace::makeSource(Launch launch) {
    RunSource* source = nullptr;
    if (const QString problem = launch.problem(); !problem.isEmpty())
        source = new RunSource(std::move(launch), m_means, RunSource::Status::Unopened, problem);
    else if (isTraceFile(launch.program.toStdString()))
        source = new SavedRun(std::move(launch), m_means);
    else
        source = new LiveRun(std::move(launch), m_means);
    source->setParent(this);
    if (auto* run = qobject_cast<LiveRun*>(source)) {
        connect(run, &LiveRun::graphSaved, this, &Workspace::graphSaved);
        emit runMade(*run);
    }
    return source;
}

void Workspace::attach(RunSource& source) {
    m_choice.reset();
    m_index.reset();
    m_debugOptions.frame.reset();
    m_debugOptions.array.reset();
    m_source = &source;
    m_cursor.attach(source);
    m_updates.post(Change::Run | Change::Selection | Change::View | Change::Lesson);
    emit runReplaced();
}

void Workspace::load(Launch launch) {
    if (m_edits != nullptr)
        m_edits->applyTo(launch);
    if (std::exchange(m_filePath, launch.program) != launch.program) {
        m_runSetup = {};
        m_debugOptions.stepsAllThreads.reset();
    }
    m_selection = {};
    m_viewOptions = {};

    endReplay();
    m_otherRuns.clear();
    m_branchCount = 0;
    if (m_source->isKept) {
        m_source->stop();
        m_otherRuns.add(*m_source, m_cursor.step());
    } else {
        m_source->retire();
    }
    attach(*makeSource(std::move(launch)));
    m_updates.post(Change::Start);
    emit loaded();
    m_source->start();
}

void Workspace::setFilePath(const QString& path) {
    m_filePath = path;
    m_updates.post(Change::Document);
    emit filePathSet();
}

void Workspace::takeUpEdits() {
    if (m_source->status() == RunSource::Status::Waiting && recording().lastStep() == 0 &&
        m_edits != nullptr && m_edits->areNewerThanRun())
        restart();
}

void Workspace::branch(Launch launch, std::optional<command::GiveOrder> order) {
    // The file may have been edited, saved under another name or deleted since.
    if (const auto& files = recording().structure().files; !files.empty() && m_edits != nullptr)
        launch.unsavedText = m_edits->keepText(QByteArray::fromStdString(files[0].text));
    endReplay();
    RunSource* made = makeSource(std::move(launch));
    made->origin = RunSource::Origin{++m_branchCount, m_cursor.step()};
    made->setBreakpoints(breakpoints());
    made->dormantBreakpoints = m_source->dormantBreakpoints;
    m_replay = qobject_cast<LiveRun*>(made);
    if (m_replay == nullptr)
        return showRun(*made); // It says why it cannot start.
    connect(m_replay, &LiveRun::replayEnded, this, [this, made] {
        if (made == m_replay)
            followReplay();
    });
    LiveRun::Branch branch{recording().replayTo(m_cursor.step()), moment().state().fingerprint,
                           liveRun() != nullptr ? liveRun()->inputs() : QStringList(),
                           std::move(order)};
    m_replayProgress.start();
    m_updates.post(Change::View);
    m_replay->start();
    if (m_replay->isAlive())
        m_replay->replay(std::move(branch));
    else
        showRun(*made);
}

void Workspace::followReplay() {
    m_replayProgress.stop();
    m_updates.post(Change::View);
    if (m_replay->hasCaughtUp())
        showRun(*m_replay);
}

/// One that is on its way is given up. One that has gone astray can still be looked at.
void Workspace::endReplay() {
    LiveRun* const replay = std::exchange(m_replay, nullptr);
    m_replayProgress.stop();
    if (replay == nullptr)
        return;
    if (replay->isReplaying())
        replay->retire();
    else
        m_otherRuns.add(*replay, replay->recording().lastStep());
    m_updates.post(Change::View);
}

void Workspace::showRun(RunSource& run) {
    if (&run == m_source)
        return;
    if (&run == m_replay)
        m_replay = nullptr;
    const StepNumber step = m_otherRuns.take(run).value_or(run.recording().lastStep());
    endReplay();
    run.dormantBreakpoints = m_source->dormantBreakpoints;
    run.setBreakpoints(breakpoints());
    m_otherRuns.add(*m_source, m_cursor.step());
    attach(run);
    m_cursor.seek(step);
}

void Workspace::pause() {
    endReplay();
    m_cursor.pause();
}

/// Most values of an iteration follow quickly from the variable that was written last.
void Workspace::prepareValues() {
    if (m_source->status() == RunSource::Status::Moving || session() == noId)
        return;
    const VariableState* latest = nullptr;
    for (const auto& [node, variable] : moment().state().sessions[session()].variables)
        if (variable->value.id != 0 && variable->previous.hasValue() &&
            (latest == nullptr || variable->writtenAt > latest->writtenAt))
            latest = &*variable;
    if (latest != nullptr)
        m_source->values().prepare(latest->value);
}

void Workspace::go(const Move& move) {
    takeUpEdits();
    m_debugOptions.frame.reset();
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
        given.move = Move{.stride = *stride, .stopsAtError = m_cursor.stopsAtErrors};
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
    m_debugOptions.array.reset();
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
    if (!m_index || m_index->graph() != graph() || m_indexedAt != changedAt) {
        m_index.emplace(moment(), graph());
        m_model.reset();
        m_hierarchy.reset();
    }
    m_indexedAt = changedAt;
    return *m_index;
}

const Model& Workspace::model() const {
    if (const GraphIndex& edges = index(); m_model == nullptr)
        m_model = std::make_shared<Model>(moment(), edges);
    return *m_model;
}

const std::shared_ptr<const Hierarchy>& Workspace::hierarchy() const {
    const GraphIndex& edges = index();
    if (m_hierarchy != nullptr)
        return m_hierarchy;
    const bool isForModel = moment().structure().graphFile ||
                            (edges.size() > opsOfSmallProgram && !m_debugOptions.isLesson);
    return m_hierarchy = isForModel && model().map.hasModel()
                             ? std::make_shared<Hierarchy>(moment(), edges, m_model)
                             : std::make_shared<Hierarchy>(moment(), edges);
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
    if (m_selection.kind == Selection::Kind::Thread)
        return m_selection.thread;
    const State& state = moment().state();
    return state.stop && state.stop->thread != noId ? state.stop->thread
                                                    : std::max(state.lastStep.thread, mainThreadId);
}

void Workspace::switchTo(GraphId graph, SessionId session) {
    m_choice = {moment().state().step, graph, session};
    m_updates.post(Change::View);
}

} // namespace flowstep
