#include "ui/control/debugger.h"

#include <algorithm>

namespace flowstep {
namespace {

constexpr int frameMilliseconds = 33;
constexpr int silenceMilliseconds = 2500;
constexpr std::size_t mostTypedAhead = 3;
/// Starts the line of a password, so that `getpass` takes none that was echoed; see passwords.py.
constexpr char passwordSign = '\x01';

} // namespace

Debugger::Debugger(QString workerExecutable, std::size_t memoryBudget)
    : m_workerExecutable(std::move(workerExecutable)), m_memoryBudget(memoryBudget),
      m_recording(std::make_unique<Recording>(memoryBudget)), m_moment(m_recording->momentAt(0)) {
    m_frame.setSingleShot(true);
    m_frame.setInterval(frameMilliseconds);
    m_silence.setSingleShot(true);
    m_silence.setInterval(silenceMilliseconds);
    connect(&m_frame, &QTimer::timeout, this, [this] {
        if (m_isAtEnd)
            seek(m_recording->lastStep());
    });
    connect(&m_silence, &QTimer::timeout, this, &Debugger::changed);
    connect(&m_animation, &QTimer::timeout, this, [this] {
        if (!canGoOn())
            pause();
        else if (m_status != Status::Moving)
            advance(m_animated);
    });
}

void Debugger::load(Launch launch) {
    if (prepare)
        prepare(launch);
    m_worker.reset();
    m_animation.stop();
    m_typedAhead.clear();
    m_launch = std::move(launch);
    m_recording = std::make_unique<Recording>(m_memoryBudget);
    m_moment = m_recording->momentAt(0);
    m_isAtEnd = true;
    m_hasHeardByHand = false;
    m_slices.cancel();
    m_reader.reset();
    m_branch.reset();
    m_hit.reset();
    m_departedAt = noId;
    m_inputs.clear();
    m_passwords = {};
    m_passwordsDue = 0;
    if (hidesPaths)
        m_amend = [hider = std::make_shared<PathHider>()](const Event& event) {
            return (*hider)(event);
        };

    m_problem = m_launch.problem();
    m_status = m_problem.isEmpty() ? Status::Waiting : Status::Unopened;
    if (m_status == Status::Waiting && isTraceFile(m_launch.program.toStdString()))
        m_status = Status::Recorded;
    emit loaded();
    if (m_status == Status::Waiting) {
        startWorker();
    } else if (m_status == Status::Recorded) {
        readRecording();
    }
    emit changed();
}

/// The worker sends the program's text, and runs none of it before the first command.
void Debugger::startWorker() {
    m_spool.restart();
    if (!hidesPaths)
        m_amend = std::cref(m_passwords);
    const auto takeEvent = [this](const Event& event, std::string_view bytes) {
        record(event, bytes);
        if (const auto* remark = std::get_if<event::Remarked>(&event))
            m_passwordsDue += int{remark->message.id == "input.password"};
        if (onEvent)
            onEvent(event);
        if (m_branch && std::holds_alternative<event::ProgramEnded>(event))
            m_branch->goesOnByHand =
                std::ranges::any_of(m_branch->replay.choices, [&](const event::Chosen& choice) {
                    return choice.wasStalled && choice.step == m_recording->lastStep();
                });
    };
    const auto takeReply = [this](const Reply& sent) {
        const Reply answer = m_passwords(sent).value_or(sent);
        if (const auto* saved = std::get_if<reply::GraphSaved>(&answer))
            emit graphSaved(QString::fromStdString(saved->path),
                            QString::fromStdString(saved->error));
        else if (const auto* value = std::get_if<reply::ValueSent>(&answer))
            emit valueSent(*value);
    };
    m_worker = std::make_unique<WorkerProcess>(*m_recording, takeEvent, takeReply);
    connect(m_worker.get(), &WorkerProcess::recorded, this, &Debugger::followWorker);
    connect(m_worker.get(), &WorkerProcess::lost, this,
            [this](const QString& reason) { endWith(Status::Crashed, reason); });
    m_worker->start(m_workerExecutable, m_launch);
}

void Debugger::record(const Event& event, std::string_view record) {
    const std::optional<Event> amended = m_amend(event);
    if (amended)
        record = {};
    m_recording->append(amended ? *amended : event, record);
    m_spool.record(amended ? *amended : event, record);
}

void Debugger::readRecording() {
    m_spool.restart();
    if (!hidesPaths)
        m_amend = [finder = std::make_shared<PathRestorer>(m_launch.program.toStdString())](
                      const Event& event) { return (*finder)(event); };
    const auto readStep = [this] {
        try {
            if (!m_reader)
                m_reader = std::make_unique<TraceReader>(m_launch.program.toStdString());
            const bool hasRead = m_reader->readStep(std::bind_front(&Debugger::record, this));
            m_problem = QString::fromStdString(m_reader->damage());
            if (!hasRead) {
                if (const auto& saved = m_reader->rehearsal())
                    emit rehearsalRead(
                        PathRestorer(m_launch.program.toStdString())(*saved).value_or(*saved));
                return false;
            }
            if (!m_frame.isActive())
                m_frame.start();
            return true;
        } catch (const std::exception& error) {
            m_problem = QString::fromUtf8(error.what());
            m_status = m_reader ? m_status : Status::Unopened;
            return false;
        }
    };
    m_slices.start(readStep, [this] {
        m_reader.reset();
        seek(0);
    });
}

bool Debugger::canGoOn() const {
    const State& live = m_recording->live();
    if (!m_isAtEnd)
        return true;
    if (!isAlive() || isOpening() || (live.stop && isStall(live.stop->reason)))
        return false;
    const auto hasWork = [&](const ThreadState& thread) {
        const auto& threads = m_recording->structure().threads;
        return thread.now.activity != event::Activity::Ended &&
               (thread.run.isActive() ||
                threads.at(thread.now.thread).kind == event::ThreadKind::Runner);
    };
    return !live.isByHand || m_status == Status::Moving ||
           std::ranges::any_of(live.threads, hasWork);
}

void Debugger::go(const Move& move) {
    m_animation.stop();
    if (m_slices.isBusy())
        return;
    if (m_status == Status::Waiting && m_recording->lastStep() == 0 && isOutdated && isOutdated())
        load(m_launch);
    if (m_status != Status::Moving)
        advance(move);
    else if (m_move.stride == Stride::Continue && move.stride != Stride::Continue)
        pause();
    else if (m_move.stride != Stride::Continue && m_typedAhead.size() < mostTypedAhead)
        m_typedAhead.push_back(move);
}

void Debugger::runTo(const Breakpoint& goal) {
    go({.stride = Stride::Continue, .breakpoints = {goal}});
}

void Debugger::runOnTo(std::vector<Breakpoint> goals) {
    m_animation.stop();
    m_isAtEnd = true;
    send({.stride = Stride::Continue, .breakpoints = std::move(goals)});
    m_hasQuietGoals = true;
}

void Debugger::runToChoice(std::int64_t choice) {
    if (isAlive())
        m_worker->send(command::GoToChoice{choice, begin({Stride::Continue}).breakpoints});
    m_goesToChoice = true;
}

void Debugger::search(Move move, bool goesBack) {
    std::vector<Breakpoint> wanted = move.breakpoints;
    wanted.insert(wanted.end(), m_breakpoints.begin(), m_breakpoints.end());
    const auto found =
        std::make_shared<Recording::Sighting>(Recording::Sighting{m_moment.state().step});
    const auto lookFurther = [=, this] {
        const bool isAtEdge = goesBack
                                  ? found->step <= std::max<StepNumber>(m_recording->firstStep(), 1)
                                  : found->step >= m_recording->lastStep();
        if (isAtEdge || wanted.empty())
            return false;
        *found = m_recording->findHit(found->step, goesBack, wanted);
        return found->breakpoint == noId;
    };
    m_slices.start(lookFurther, [=, this, move = std::move(move)] {
        if (found->breakpoint != noId)
            m_hit.emplace(found->step, wanted[found->breakpoint]);
        seek(found->breakpoint != noId ? found->step : goesBack ? 0 : m_recording->lastStep());
        if (found->breakpoint == noId && !goesBack)
            advance(move);
    });
    if (m_slices.isBusy())
        emit changed();
}

void Debugger::advance(const Move& move) {
    if (move.stride == Stride::Continue && !m_isAtEnd)
        return search(move, false);
    if (const auto step = m_recording->findAfter(m_moment.state().step, move))
        return seek(*step);
    m_isAtEnd = true;
    if (canGoOn())
        send(move);
    else
        seek(m_recording->lastStep());
}

Move Debugger::begin(Move move) {
    move.breakpoints.insert(move.breakpoints.begin(), m_breakpoints.begin(), m_breakpoints.end());
    m_goesToChoice = false;
    m_hit.reset();
    m_hasQuietGoals = false;
    m_status = Status::Moving;
    m_move = move;
    m_stopsBeforeCommand = m_recording->stopCount();
    m_silence.start();
    // A quick answer is drawn once, with no flicker of the controls before it.
    m_frame.start();
    return move;
}

void Debugger::order(Order order, std::optional<Stride> stride) {
    if (!canOrder())
        return;
    m_animation.stop();
    command::GiveOrder given{std::move(order)};
    if (stride)
        given.move = Move{*stride};
    if (!isLive())
        emit branchWanted(given);
    else
        m_worker->send(command::GiveOrder{given.order,
                                          stride ? std::optional(begin({*stride})) : std::nullopt});
}

void Debugger::branch(const std::optional<command::GiveOrder>& command, const Launch& launch) {
    const Branch branch{m_recording->replayTo(m_moment.state().step), m_moment.state().fingerprint,
                        command};
    const QStringList inputs = m_inputs;
    load(launch);
    if (!isAlive())
        return;
    for (const QString& line : inputs)
        giveInput(line, false);
    if (branch.replay.lastStep > 0) {
        m_branch = branch;
        m_worker->send(command::Replay{branch.replay, begin({Stride::Continue}).breakpoints});
    } else if (command) {
        m_worker->send(command::GiveOrder{
            command->order, command->move ? std::optional(begin(*command->move)) : std::nullopt});
    }
}

void Debugger::endBranch() {
    const Branch branch = *std::exchange(m_branch, {});
    const State& live = m_recording->live();
    if (live.stop && live.stop->reason == event::StopReason::Paused)
        return;
    if (live.step != branch.replay.lastStep || live.fingerprint != branch.fingerprint) {
        m_departedAt = live.step;
        emit changed();
    } else if (branch.command) {
        const std::optional<Move>& move = branch.command->move;
        order(branch.command->order, move ? std::optional(move->stride) : std::nullopt);
    }
}

void Debugger::askForValue(const ValueAddress& address) {
    m_worker->send(command::SendValue{address});
}

void Debugger::setBreakpoints(std::vector<Breakpoint> breakpoints) {
    m_breakpoints = std::move(breakpoints);
    // A running worker takes them up, and goes on.
    if (isRunningFree() && !m_branch && !m_goesToChoice) {
        m_move.breakpoints = m_breakpoints;
        m_worker->send(command::SetBreakpoints{m_breakpoints});
    }
    emit breakpointsChanged();
    emit changed();
}

void Debugger::saveGraph(GraphId graph, const QString& path) {
    m_worker->send(command::SaveGraph{graph, path.toStdString()});
    m_worker->send(command::Pause{});
}

void Debugger::goBack(const Move& move) {
    pause();
    if (move.stride == Stride::Continue)
        return search(move, true);
    seek(m_recording->findBefore(m_moment.state().step, move).value_or(0));
}

void Debugger::pause() {
    m_animation.stop();
    m_typedAhead.clear();
    if (isSearching())
        m_slices.cancel();
    if (m_status == Status::Moving)
        m_worker->send(command::Pause{});
    emit changed();
}

void Debugger::stop() {
    if (m_reader) {
        m_slices.cancel();
        m_reader.reset();
        m_problem = tr("You cancelled the reading of the recording.");
        seek(0);
    }
    if (!isAlive())
        return;
    m_worker.reset();
    endWith(Status::Killed, {});
}

void Debugger::animate(const Move& move) {
    go(move);
    m_animated = move;
    m_animation.start();
    emit changed();
}

void Debugger::writeInput(const QString& line) {
    if (wantsPassword())
        giveInput(passwordSign + line, false);
    else if (isAlive())
        giveInput(line, true);
}

void Debugger::giveInput(const QString& line, bool isEchoed) {
    if (line.startsWith(passwordSign)) {
        m_passwords.add(line.mid(1).toStdString());
        --m_passwordsDue;
    }
    m_inputs << line;
    m_worker->writeInput(line.toUtf8() + '\n', isEchoed);
}

void Debugger::endInput() {
    if (isAlive())
        m_worker->endInput();
}

void Debugger::seek(StepNumber step) {
    m_frame.stop();
    // Half a file's graph is not worth laying out.
    if (!m_recording->structure().isOpening() && !m_reader)
        m_moment = m_recording->momentAt(step);
    m_isAtEnd = m_reader || m_moment.state().step == m_recording->lastStep();
    emit changed();
}

void Debugger::followWorker() {
    if (std::exchange(m_lastStepHeard, m_recording->lastStep()) != m_recording->lastStep())
        m_silence.start();
    if (isAlive() && m_recording->live().isByHand && !std::exchange(m_hasHeardByHand, true)) {
        // An order that is under way goes on.
        if (isGraphFile() && m_status != Status::Moving)
            return endWith(Status::Waiting, {});
        if (!isGraphFile() && !(m_branch && m_branch->goesOnByHand))
            return endWith(Status::Ended, {});
    }
    if (m_status != Status::Moving || m_recording->stopCount() == m_stopsBeforeCommand) {
        if (!m_frame.isActive())
            m_frame.start();
        return;
    }
    m_status = Status::Waiting;
    m_silence.stop();
    if (const auto& stop = m_recording->live().stop; stop && stop->breakpoint != noId) {
        m_typedAhead.clear();
        if (stop->breakpoint < (m_hasQuietGoals ? m_breakpoints : m_move.breakpoints).size())
            m_hit.emplace(m_recording->lastStep(), m_move.breakpoints[stop->breakpoint]);
    }
    seek(m_isAtEnd ? m_recording->lastStep() : m_moment.state().step);
    if (m_branch) {
        endBranch();
    } else if (!m_typedAhead.empty()) {
        const Move next = m_typedAhead.front();
        m_typedAhead.pop_front();
        advance(next);
    }
}

void Debugger::endWith(Status status, const QString& problem) {
    m_status = status;
    m_problem = problem;
    m_animation.stop();
    m_silence.stop();
    m_typedAhead.clear();
    if (std::exchange(m_branch, {}) && status == Status::Ended)
        m_departedAt = m_recording->lastStep();
    seek(m_isAtEnd ? m_recording->lastStep() : m_moment.state().step);
}

} // namespace flowstep
