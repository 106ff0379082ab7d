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
        m_recording->amend = [hider = std::make_shared<PathHider>()](const Event& event) {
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
        m_recording->amend = std::cref(m_passwords);
    m_recording->onEvent = [this](const Event& event, std::string_view record) {
        m_spool.record(event, record);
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
    m_recording->onAnswer = [this](const Event& answer) {
        if (const auto* saved = std::get_if<event::GraphSaved>(&answer))
            emit graphSaved(QString::fromStdString(saved->path),
                            QString::fromStdString(saved->error));
        else if (const auto* value = std::get_if<event::ValueSent>(&answer))
            emit valueSent(*value);
    };
    m_worker = std::make_unique<WorkerProcess>(*m_recording);
    connect(m_worker.get(), &WorkerProcess::recorded, this, &Debugger::followWorker);
    connect(m_worker.get(), &WorkerProcess::lost, this,
            [this](const QString& reason) { endWith(Status::Crashed, reason); });
    m_worker->start(m_workerExecutable, m_launch);
}

void Debugger::readRecording() {
    m_spool.restart();
    if (!hidesPaths)
        m_recording->amend = [finder =
                                  std::make_shared<PathFinder>(m_launch.program.toStdString())](
                                 const Event& event) { return (*finder)(event); };
    m_recording->onEvent = [this](const Event& event, std::string_view record) {
        m_spool.record(event, record);
    };
    m_recording->onAnswer = [this](const Event& answer) {
        if (const auto* rehearsed = std::get_if<event::Rehearsed>(&answer))
            emit rehearsalRead(*rehearsed);
    };
    const auto readStep = [this] {
        try {
            if (!m_reader)
                m_reader = std::make_unique<TraceReader>(m_launch.program.toStdString());
            std::string_view records = m_reader->next();
            m_problem = QString::fromStdString(m_reader->damage());
            if (records.empty())
                return false;
            m_recording->take(records);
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

void Debugger::go(const Command& command) {
    m_animation.stop();
    if (m_slices.isBusy())
        return;
    if (m_status == Status::Waiting && m_recording->lastStep() == 0 && isOutdated && isOutdated())
        load(m_launch);
    if (m_status != Status::Moving)
        advance(command);
    else if (m_command.stride == Stride::Continue && command.stride != Stride::Continue)
        pause();
    else if (m_command.stride != Stride::Continue && m_typedAhead.size() < mostTypedAhead)
        m_typedAhead.push_back(command);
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
        send({.stride = Stride::Continue, .choice = choice});
}

void Debugger::search(Command command, bool goesBack) {
    std::vector<Breakpoint> wanted = command.breakpoints;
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
    m_slices.start(lookFurther, [=, this, command = std::move(command)] {
        if (found->breakpoint != noId)
            m_hit.emplace(found->step, wanted[found->breakpoint]);
        seek(found->breakpoint != noId ? found->step : goesBack ? 0 : m_recording->lastStep());
        if (found->breakpoint == noId && !goesBack)
            advance(command);
    });
    if (m_slices.isBusy())
        emit changed();
}

void Debugger::advance(const Command& command) {
    if (command.stride == Stride::Continue && !m_isAtEnd)
        return search(command, false);
    if (const auto step = m_recording->findAfter(m_moment.state().step, command))
        return seek(*step);
    m_isAtEnd = true;
    if (canGoOn())
        send(command);
    else
        seek(m_recording->lastStep());
}

void Debugger::send(Command command) {
    command.breakpoints.insert(command.breakpoints.begin(), m_breakpoints.begin(),
                               m_breakpoints.end());
    m_hit.reset();
    m_hasQuietGoals = false;
    m_status = Status::Moving;
    m_command = command;
    m_stopsBeforeCommand = m_recording->stopCount();
    m_silence.start();
    m_worker->send(command);
    // A quick answer is drawn once, with no flicker of the controls before it.
    m_frame.start();
}

void Debugger::order(Order order, Stride stride) {
    if (!canOrder())
        return;
    m_animation.stop();
    const Command command{.stride = stride, .order = std::move(order)};
    if (!isLive())
        emit branchWanted(command);
    else if (stride == Stride::Pause)
        m_worker->send(command);
    else
        send(command);
}

void Debugger::branch(const std::optional<Command>& command, const Launch& launch) {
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
        send({.stride = Stride::Continue, .replay = branch.replay});
    } else if (command) {
        send(*command);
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
        order(*branch.command->order, branch.command->stride);
    }
}

void Debugger::askForValue(const ValueAddress& address) {
    m_worker->send({.stride = Stride::Pause, .wantedValue = address});
}

void Debugger::setBreakpoints(std::vector<Breakpoint> breakpoints) {
    m_breakpoints = std::move(breakpoints);
    // A running worker takes them up, and goes on.
    if (isRunningFree() && !m_branch && !m_command.choice) {
        m_command.breakpoints = m_breakpoints;
        m_worker->send({.breakpoints = m_breakpoints, .onlySetsBreakpoints = true});
    }
    emit breakpointsChanged();
    emit changed();
}

void Debugger::saveGraph(GraphId graph, const QString& path) {
    m_worker->send(
        {.stride = Stride::Pause,
         .order = Order{.kind = OrderKind::SaveGraph, .graph = graph, .path = path.toStdString()}});
}

void Debugger::goBack(const Command& command) {
    pause();
    if (command.stride == Stride::Continue)
        return search(command, true);
    seek(m_recording->findBefore(m_moment.state().step, command).value_or(0));
}

void Debugger::pause() {
    m_animation.stop();
    m_typedAhead.clear();
    if (isSearching())
        m_slices.cancel();
    if (m_status == Status::Moving)
        m_worker->send({Stride::Pause});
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

void Debugger::animate(const Command& command) {
    go(command);
    m_animated = command;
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
        if (stop->breakpoint < (m_hasQuietGoals ? m_breakpoints : m_command.breakpoints).size())
            m_hit.emplace(m_recording->lastStep(), m_command.breakpoints[stop->breakpoint]);
    }
    seek(m_isAtEnd ? m_recording->lastStep() : m_moment.state().step);
    if (m_branch) {
        endBranch();
    } else if (!m_typedAhead.empty()) {
        const Command next = m_typedAhead.front();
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
