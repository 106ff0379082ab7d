#include "engine/debug/search/search_director.h"

#include "engine/runtime/lock.h"

#include <algorithm>

namespace flowstep::search {
namespace {

// These three keep a thread that spins from holding up the others, and the clock, for ever.
constexpr int longestStreak = 64;
constexpr int longestStretch = 100'000; ///< In lines.
constexpr int timelessMoves = 10'000;
constexpr int movesPerTimer = 100; ///< After those.

void unite(std::vector<int>& causes, const std::vector<int>& more) {
    std::vector<int> both;
    std::ranges::set_union(causes, more, std::back_inserter(both));
    causes = std::move(both);
}

} // namespace

SearchDirector::SearchDirector(Runtime& runtime) : m_runtime(runtime), m_tracks(1) {
    runtime.scheduler().director = this;
    begin({.thread = &runtime.scheduler().caller(), .move = {m_idCount++, mainThreadId}}, false);
}

SearchDirector::~SearchDirector() {
    stopDirecting();
}

void SearchDirector::stopDirecting() {
    m_runtime.scheduler().director = nullptr;
    m_options.insert(m_options.end(), m_pureOps.begin(), m_pureOps.end());
    m_pureOps.clear();
    for (const Option& option : std::exchange(m_options, {}))
        if (option.kind == Kind::Op)
            option.run->takeBack(option.task);
}

void SearchDirector::finish() {
    settle();
    for (const Option& option : m_options)
        if (option.move.offeredAt < m_moveCount)
            m_cutOff.push_back({m_moveCount - 1, {option.move.id}});
}

LogicalThread* SearchDirector::choose() {
    settle();
    if (m_pureOps.empty())
        letTimePass();
    if (!m_pureOps.empty()) {
        Option pure = std::move(m_pureOps.front());
        m_pureOps.pop_front();
        return begin(std::move(pure), true);
    }
    if (m_options.empty()) {
        m_idleAt = m_moveCount;
        return nullptr;
    }
    const auto picked = m_options.begin() + pickOption();
    Option option = std::move(*picked);
    m_options.erase(picked);
    return begin(std::move(option), false);
}

bool SearchDirector::interruptsAtLine() {
    // Lines that share nothing can come at any time, so they need no move of their own.
    if (++m_lines < longestStretch)
        return !footprint().empty();
    m_streak = longestStreak;
    endTimersEarly();
    return true;
}

void SearchDirector::noteOp(Session& session, const Node& node, std::span<const Value> inputs) {
    m_footprints.addOp(session, node, inputs, footprint());
    if (std::ranges::find(m_openSessions, &session) == m_openSessions.end())
        m_openSessions.push_back(&session);
}

SearchDirector::Track& SearchDirector::callersTrack() {
    return m_tracks[m_runtime.scheduler().caller().id()];
}

void SearchDirector::reachStatement(const void* frame, SourceLine statement) {
    callersTrack().calls.reach(frame, statement);
}

void SearchDirector::leaveCall(const void* frame) {
    if (CallAccesses& calls = callersTrack().calls; calls.leave(frame))
        for (const Access& access : calls.current())
            add(footprint(), access);
}

void SearchDirector::trustOutermostCall() {
    callersTrack().calls.forgetOutermost();
    if (m_runtime.scheduler().caller().id() != mainThreadId) // It has done nothing yet.
        footprint().clear();
}

void SearchDirector::noteAccess(Access access, bool lasts) {
    // Such a footprint conflicts with so much that more detail would only cost time.
    constexpr std::size_t mostAccesses = 256;
    access.line = m_runtime.scheduler().caller().line;
    if (lasts)
        callersTrack().calls.add(access);
    const bool isCrowded = footprint().size() >= mostAccesses && access.instance > 1;
    add(footprint(), isCrowded ? Access{worldKey, true} : access);
}

/// Who gets a lock follows from the order of asking alone. So to ask for it and to give it back do
/// not conflict.
void SearchDirector::noteLock(const Lock& lock, LockUse use) {
    const auto instance = reinterpret_cast<std::uint64_t>(&lock);
    if (use == LockUse::Ask || use == LockUse::Inspect)
        noteAccess({lockLineKey, true, instance}, false);
    if (use != LockUse::Ask)
        noteAccess({lockStateKey, use != LockUse::Return, instance}, false);
    // To free a lock fails if that comes before it is taken.
    if (use == LockUse::Free || (use == LockUse::Ask && !lock.isHeld()))
        noteAccess({lockTakenKey, use == LockUse::Ask, instance}, false);
}

int SearchDirector::lastMoveOf(const LogicalThread& thread) const {
    return thread.id() < std::ssize(m_tracks) ? m_tracks[thread.id()].lastMove : noId;
}

bool SearchDirector::follows(int move) {
    // What may touch anything is ordered after that move as it is.
    if (move == noId ||
        std::ranges::count(callersTrack().calls.current(), Access{worldKey, true}) > 0)
        return false;
    callersTrack().followedMove = move;
    return true;
}

/// Completes the footprint of what was chosen last, and finds what it has made possible.
void SearchDirector::settle() {
    m_footprints.addEffects(footprint());
    if (m_current && m_isCurrentPure) {
        const Causes causes = m_current->move.causes;
        passCausesOn(*m_current, causes);
        collect(*m_current->thread, causes);
        m_current.reset();
        return;
    }
    const Causes last{m_moveCount - 1};
    if (m_current && m_current->kind == Kind::Stretch) {
        // A runner that only begins its next run has looked at the stop flag, and changed nothing.
        const LogicalThread& thread = *m_current->thread;
        const bool goesOn = thread.kind == ThreadKind::Runner &&
                            thread.activity == Activity::InRun &&
                            (m_current->run == nullptr || !m_current->run->error());
        if (thread.kind != ThreadKind::Program)
            footprint().push_back({worldKey, !goesOn});
        std::erase_if(m_openSessions, [&](const Session* session) {
            if (session->isClosed())
                footprint().push_back(Footprints::closing(*session));
            return session->isClosed();
        });
    } else if (m_current && m_current->run->error()) {
        footprint().insert(footprint().end(), m_ifCurrentFails.begin(), m_ifCurrentFails.end());
    } else if (m_current && m_current->kind == Kind::Op) {
        passCausesOn(*m_current, last);
    }
    m_current.reset();
    dropImpossible();
    Scheduler& scheduler = m_runtime.scheduler();
    m_tracks.resize(scheduler.threads().size());
    for (ThreadId thread = 0; thread < std::ssize(m_tracks); ++thread)
        collect(scheduler.thread(thread), last);
}

void SearchDirector::passCausesOn(const Option& fired, const Causes& causes) {
    const Plan& plan = fired.run->plan();
    const Plan::Op& op = plan.ops[fired.task.op];
    // These three send to another iteration. Only for an outermost loop's Exit is it known which.
    const bool leavesLoops = op.role == OpRole::Exit && plan.frames[op.frame].parent == 0;
    if (op.role == OpRole::Enter || op.role == OpRole::NextIteration || op.role == OpRole::Exit)
        if (!leavesLoops)
            return;
    const std::uint32_t age = leavesLoops ? 0 : Dataflow::ageOf(fired.task);
    // A Merge does not wait for all of its inputs.
    for (const Plan::Edge& edge : op.edges)
        if (edge.target != Plan::fetch && plan.ops[edge.target].role != OpRole::Merge)
            unite(m_tracks[fired.thread->id()].causes[{age, edge.target}], causes);
}

void SearchDirector::dropImpossible() {
    std::erase_if(m_options, [&](const Option& option) {
        const bool isGone =
            option.kind == Kind::Stretch ? option.thread->hasEnded() : option.run->isOver();
        if (isGone) {
            m_cutOff.push_back({m_moveCount - 1, {option.move.id}});
            m_tracks[option.thread->id()].awaitsMove = false;
        }
        return isGone;
    });
}

void SearchDirector::collect(LogicalThread& thread, const Causes& causes) {
    Track& track = m_tracks[thread.id()];
    if (thread.activity == Activity::Ready && !std::exchange(track.awaitsMove, true)) {
        Option stretch{Kind::Stretch, &thread, thread.run, {}, {.causes = causes}};
        if (track.lastMove != noId)
            unite(stretch.move.causes, {track.lastMove});
        if (const int followed = std::exchange(track.followedMove, noId); followed != noId)
            unite(stretch.move.causes, {followed});
        offer(std::move(stretch));
    }
    if (thread.activity != Activity::InRun)
        return;
    Run& run = *thread.run;
    if (std::exchange(track.run, run.id()) != run.id()) {
        track.movesOfRun = causes;
        track.causes.clear();
    }
    while (const std::optional<Dataflow::Task> task = run.lendReadyOp()) {
        Option op{Kind::Op, &thread, thread.run, *task, {.causes = causes}};
        if (auto known = track.causes.extract({Dataflow::ageOf(*task), task->op}))
            unite(op.move.causes, known.mapped());
        // A pure op that comes back has failed, and when it does so matters to the rest of its run.
        const bool hasFailed =
            m_current && m_current->task.op == task->op && m_current->task.order == task->order;
        if (hasFailed ||
            (!run.flow().isDead(*task) &&
             Footprints::isVisible(run.plan(), run.plan().ops[task->op], run.flow().inputs(*task))))
            offer(std::move(op));
        else
            m_pureOps.push_back(std::move(op));
    }
    if (run.hasOnlyResultsLeft() && !std::exchange(track.awaitsMove, true))
        offer({Kind::Results, &thread, thread.run, {}, {.causes = track.movesOfRun}});
}

void SearchDirector::offer(Option option) {
    option.move.id = m_idCount++;
    option.move.thread = option.thread->id();
    option.move.offeredAt = m_moveCount;
    m_options.push_back(std::move(option));
}

void SearchDirector::letTimePass() {
    const int busyMoves = m_moveCount - m_idleAt;
    if (!m_options.empty() && busyMoves >= timelessMoves && busyMoves % movesPerTimer == 0 &&
        endTimersEarly())
        settle();
}

/// For a thread that spins until a sleeper has woken.
bool SearchDirector::endTimersEarly() {
    Timers& timers = m_runtime.scheduler().timers();
    if (timers.isEmpty())
        return false;
    timers.endNextEarly();
    noteDoubt(Doubt::Timing);
    m_isExact = false;
    return true;
}

/// The first option is of the thread that moved last, and no write if it has another ready op.
int SearchDirector::pickOption() {
    const auto threadCount = static_cast<int>(m_tracks.size());
    const ThreadId first = m_turn + int{m_streak >= longestStreak};
    std::ranges::sort(m_options, {}, [&](const Option& option) {
        return std::tuple((option.move.thread - first + threadCount) % threadCount,
                          option.task.order, option.task.op);
    });
    int place = 0;
    if (pick) {
        std::vector<int> ids;
        ids.reserve(m_options.size());
        for (const Option& option : m_options)
            ids.push_back(option.move.id);
        place = pick(ids);
    }
    if (m_options.size() == 1)
        return 0;
    const auto detour = std::ranges::lower_bound(m_schedule, m_choiceCount, {}, &Detour::choice);
    if (detour != m_schedule.end() && detour->choice == m_choiceCount)
        place = detour->option % static_cast<int>(m_options.size());
    if (place != 0)
        m_taken.push_back({m_choiceCount, place});
    ++m_choiceCount;
    const ThreadId mover = m_options[place].move.thread;
    m_streak = mover != m_turn ? 0 : m_streak + int{m_options.back().move.thread != mover};
    return place;
}

LogicalThread* SearchDirector::begin(Option option, bool isPure) {
    LogicalThread& thread = *option.thread;
    const Plan::Op* op =
        option.kind == Kind::Op ? &option.run->plan().ops[option.task.op] : nullptr;
    if (op != nullptr)
        option.run->takeBack(option.task, isPure);
    m_isCurrentPure = isPure;
    if (!isPure) {
        Track& track = m_tracks[thread.id()];
        track.awaitsMove = false;
        track.lastMove = m_moveCount;
        track.movesOfRun.push_back(m_moveCount);
        option.move.followsAll = m_moveCount == m_idleAt;
        option.move.op = op != nullptr ? op->node->name : "";
        if (++m_moveCount > mostMoves) {
            m_isExact = false;
            noteDoubt(Doubt::Length);
            m_moves.pop_back();
        }
        m_moves.push_back(option.move);
        m_turn = thread.id();
        m_lines = 0;
    }
    if (option.kind == Kind::Stretch && thread.kind == ThreadKind::Program)
        footprint() = m_tracks[thread.id()].calls.current();
    if (!isPure && option.kind != Kind::Stretch) {
        Footprints::addRun(thread, op, footprint());
        m_ifCurrentFails = m_footprints.ofFailure(thread);
        if (op == nullptr)
            m_footprints.addResults(*option.run, footprint());
    }
    m_current = std::move(option);
    return &thread;
}

} // namespace flowstep::search
