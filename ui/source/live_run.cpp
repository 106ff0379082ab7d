#include "ui/source/live_run.h"

#include <algorithm>

namespace flowstep {
namespace {

constexpr int silenceMilliseconds = 2500;
/// Starts the line of a password, so that `getpass` takes none that was echoed; see passwords.py.
constexpr char passwordSign = '\x01';

} // namespace

LiveRun::LiveRun(Launch launch, const Means& means)
    : RunSource(std::move(launch), means, Status::Waiting),
      m_workerExecutable(means.workerExecutable),
      m_worker(recording(), std::bind_front(&LiveRun::takeEvent, this),
               std::bind_front(&LiveRun::takeReply, this)) {
    values().askElsewhere = std::bind_front(&LiveRun::askForHeldValue, this);
    m_silence.setSingleShot(true);
    m_silence.setInterval(silenceMilliseconds);
    connect(&m_silence, &QTimer::timeout, this, &RunSource::progressed);
    connect(&m_worker, &WorkerProcess::recorded, this, &LiveRun::followWorker);
    connect(&m_worker, &WorkerProcess::lost, this,
            [this](const QString& reason) { endWith(Status::Crashed, reason); });
}

bool LiveRun::canAdvance() const {
    const State& live = recording().live();
    if (!isAlive() || isOpening() || (live.stop && isStall(live.stop->reason)))
        return false;
    const auto hasWork = [&](const ThreadState& thread) {
        const auto& threads = recording().structure().threads;
        return thread.now.activity != event::Activity::Ended &&
               (thread.run.isActive() ||
                threads.at(thread.now.thread).kind == event::ThreadKind::Runner);
    };
    return !live.isByHand || status() == Status::Moving ||
           std::ranges::any_of(live.threads, hasWork);
}

ThreadId LiveRun::sleeper() const {
    const event::ThreadChanged* first = nullptr;
    for (const ThreadState& thread : recording().live().threads)
        if (thread.now.deadline && (first == nullptr || (first->thread != mainThreadId &&
                                                         thread.now.deadline < first->deadline)))
            first = &thread.now;
    return first != nullptr && status() == Status::Moving ? first->thread : noId;
}

void LiveRun::start() {
    spool().start(launch().history.forSteps());
    try {
        if (launch().keepsValues)
            values().setFile({BlockFile::temporary()});
    } catch (const Error& error) {
        takeEvent(event::ValuesThinned{.failure = error.what()}, {});
    }
    m_worker.start(m_workerExecutable, launch(), values().file().file.get());
}

void LiveRun::advance(const Move& move) {
    Move watched = move;
    watched.breakpoints = beginMove(move);
    m_worker.send(command::Go{watched});
}

void LiveRun::pause() {
    if (status() == Status::Moving)
        m_worker.send(command::Pause{});
}

void LiveRun::stop() {
    if (!hasWorker())
        return;
    m_worker.kill();
    endWith(Status::Killed);
}

void LiveRun::setBreakpoints(std::vector<Breakpoint> breakpoints) {
    RunSource::setBreakpoints(std::move(breakpoints));
    if (status() != Status::Moving || !m_move.heedsBreakpoints())
        return;
    // The worker may have stopped already, so each breakpoint keeps its index until the next move.
    std::vector<Breakpoint> wanted = allBreakpoints();
    for (Breakpoint& watched : m_watched) {
        const auto same = std::ranges::find_if(wanted, std::bind_front(&Breakpoint::isAt, watched));
        watched.isEnabled = false;
        if (same != wanted.end()) {
            watched = *same;
            wanted.erase(same);
        }
    }
    m_watched.insert(m_watched.end(), wanted.begin(), wanted.end());
    m_worker.send(command::SetBreakpoints{m_watched});
}

void LiveRun::give(command::GiveOrder order) {
    if (order.move)
        order.move->breakpoints = beginMove(*order.move);
    m_worker.send(order);
}

void LiveRun::skipWait() {
    if (const ThreadId thread = sleeper(); thread != noId)
        m_worker.send(command::SkipWait{thread});
}

void LiveRun::replay(Branch branch) {
    for (const QString& line : branch.inputs)
        giveInput(line, false);
    if (branch.script.lastStep > 0) {
        m_branch = std::move(branch);
        m_worker.send(command::Replay{m_branch->script, beginMove({Stride::Continue})});
        return;
    }
    m_hasCaughtUp = true;
    emit replayEnded();
    if (branch.order)
        give(*branch.order);
}

void LiveRun::runToChoice(std::int64_t choice) {
    m_worker.send(command::GoToChoice{choice, beginMove({Stride::Continue})});
}

void LiveRun::writeInput(const QString& line) {
    if (wantsPassword())
        giveInput(passwordSign + line, false);
    else if (isAlive())
        giveInput(line, true);
}

/// A model may be too large for the store, but its present values are still in the worker.
bool LiveRun::askForHeldValue(const command::SendValue& wanted) {
    if (!hasWorker() || status() == Status::Moving)
        return false;
    ++m_repliesDue;
    m_worker.send(wanted);
    return true;
}

void LiveRun::saveGraph(GraphId graph, const QString& path) const {
    ++m_repliesDue;
    m_worker.send(command::SaveGraph{graph, path.toStdString()});
    m_worker.send(command::Pause{});
}

const std::vector<OpCost>& LiveRun::costs() const {
    constexpr int freshMilliseconds = 1000;
    if (hasWorker() && m_costsAskedAt != recording().lastStep() &&
        (status() != Status::Moving || m_costsFresh.hasExpired())) {
        m_costsAskedAt = recording().lastStep();
        m_costsFresh.setRemainingTime(freshMilliseconds);
        saveTrace({});
    }
    return m_costs;
}

void LiveRun::saveTrace(const QString& path) const {
    ++m_repliesDue;
    m_worker.send(command::SendProfile{path.toStdString()});
}

void LiveRun::inspect(const command::Inspect& question, const QObject* context,
                      std::function<void(const reply::Inspected&)> use) const {
    ++m_repliesDue;
    m_inspectors.emplace_back(context, std::move(use));
    m_worker.send(question);
}

const std::vector<Breakpoint>& LiveRun::beginMove(const Move& move) {
    m_move = move;
    m_watched = allBreakpoints();
    m_stopsBeforeMove = recording().stopCount();
    m_silence.start();
    setStatus(Status::Moving);
    emit startedMoving();
    return m_watched;
}

std::vector<Breakpoint> LiveRun::allBreakpoints() const {
    std::vector<Breakpoint> all = breakpoints();
    all.insert(all.end(), m_move.breakpoints.begin(), m_move.breakpoints.end());
    all.insert(all.end(), dormantBreakpoints.begin(), dormantBreakpoints.end());
    return all;
}

void LiveRun::giveInput(const QString& line, bool isEchoed) {
    if (line.startsWith(passwordSign)) {
        m_passwords.add(line.mid(1).toStdString());
        --m_passwordsDue;
    }
    m_inputs << line;
    m_worker.writeInput(line.toUtf8() + '\n', isEchoed);
}

void LiveRun::takeEvent(const Event& event, std::string_view record) {
    // The rest of a block that was read before a stop must not reach the next run's spool.
    if (status() == Status::Killed)
        return;
    const std::optional<Event> edited = launch().hidesPaths ? m_hider(event) : m_passwords(event);
    const Event& kept = keep(event, record, edited);
    if (const auto* remark = std::get_if<event::Remarked>(&kept)) {
        m_passwordsDue += int{remark->message.id == "input.password"};
    } else if (std::holds_alternative<event::ProgramEnded>(kept)) {
        m_programEndedAt = recording().lastStep();
    }
    emit recorded(kept);
}

void LiveRun::takeProfile(const reply::Profiled& profiled) {
    m_costs = profiled.ops;
    if (!profiled.tracePath.empty())
        emit graphSaved(QString::fromStdString(profiled.tracePath),
                        QString::fromStdString(profiled.error));
    emit progressed();
}

void LiveRun::takeReply(const Reply& reply) {
    QMetaObject::invokeMethod(
        this,
        [this, masked = m_passwords(reply).value_or(reply)] {
            --m_repliesDue;
            if (const auto* saved = std::get_if<reply::GraphSaved>(&masked))
                emit graphSaved(QString::fromStdString(saved->path),
                                QString::fromStdString(saved->error));
            else if (const auto* sent = std::get_if<reply::ValueSent>(&masked))
                values().takeAnswer(*sent);
            else if (const auto* profiled = std::get_if<reply::Profiled>(&masked))
                takeProfile(*profiled);
            else if (!m_inspectors.empty())
                takeInspected(std::get<reply::Inspected>(masked));
        },
        Qt::QueuedConnection);
}

void LiveRun::takeInspected(const reply::Inspected& answer) {
    const auto [context, use] = std::move(m_inspectors.front());
    m_inspectors.pop_front();
    if (context)
        use(answer);
}

void LiveRun::followWorker() {
    const Recording& steps = recording();
    if (std::exchange(m_lastStepHeard, steps.lastStep()) != steps.lastStep())
        m_silence.start();
    if (isAlive() && steps.live().isByHand && !std::exchange(m_hasHeardByHand, true)) {
        // An order that is under way goes on.
        if (isGraphFile() && status() != Status::Moving)
            return endWith(Status::Waiting);
        if (!isGraphFile() && !replayGoesOnByHand())
            return endWith(Status::Ended);
    }
    if (status() != Status::Moving || steps.stopCount() == m_stopsBeforeMove) {
        emit progressed();
        return;
    }
    setStatus(Status::Waiting);
    m_silence.stop();
    const auto& stop = steps.live().stop;
    const bool isHit = stop && stop->breakpoint >= 0 && stop->breakpoint < m_watched.size();
    emit rested(isHit ? std::optional(m_watched[stop->breakpoint]) : std::nullopt);
    if (m_branch)
        finishReplay();
}

/// The program has ended. The user may have given orders after that, which a replay repeats too.
bool LiveRun::replayGoesOnByHand() const {
    return m_branch && std::ranges::any_of(m_branch->script.choices, [&](const auto& choice) {
               return choice.wasStalled && choice.step == m_programEndedAt;
           });
}

void LiveRun::finishReplay() {
    const Branch branch = *std::exchange(m_branch, {});
    const State& live = recording().live();
    const bool isPaused = live.stop && live.stop->reason == event::StopReason::Paused;
    m_hasCaughtUp =
        !isPaused && live.step == branch.script.lastStep && live.fingerprint == branch.fingerprint;
    if (!isPaused && !m_hasCaughtUp)
        m_departedAt = live.step;
    emit replayEnded();
    if (m_hasCaughtUp && branch.order)
        give(*branch.order);
}

void LiveRun::endWith(Status status, const QString& problem) {
    setStatus(status, problem);
    m_silence.stop();
    if (!hasWorker())
        values().giveUpElsewhere();
    const bool wasReplaying = std::exchange(m_branch, {}).has_value();
    if (wasReplaying && status == Status::Ended)
        m_departedAt = recording().lastStep();
    emit rested({});
    if (wasReplaying)
        emit replayEnded();
}

} // namespace flowstep
