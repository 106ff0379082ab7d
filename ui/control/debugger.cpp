#include "ui/control/debugger.h"

#include <QFileInfo>
#include <algorithm>

namespace flowstep {
namespace {

constexpr int frameMilliseconds = 33;
constexpr int silenceMilliseconds = 2500;
constexpr std::size_t mostTypedAhead = 3;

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
    m_worker.reset();
    m_animation.stop();
    m_typedAhead.clear();
    m_launch = std::move(launch);
    m_recording = std::make_unique<Recording>(m_memoryBudget);
    m_moment = m_recording->momentAt(0);
    m_isAtEnd = true;
    m_hasHeardByHand = false;
    m_savesHeard = 0;

    const QFileInfo file(m_launch.program);
    const bool isCheckpoint = !file.exists() && QFileInfo::exists(m_launch.program + ".index");
    m_problem = isCheckpoint                      ? QString()
                : !file.exists()                  ? tr("There is no file %1.").arg(m_launch.program)
                : !file.isFile() && !file.isDir() ? tr("%1 is not a file.").arg(m_launch.program)
                : !file.isReadable()              ? tr("You may not read %1.").arg(m_launch.program)
                : !m_launch.workingFolder.isEmpty() && !QFileInfo(m_launch.workingFolder).isDir()
                    ? tr("Its working folder %1 does not exist. Choose another under Program "
                         "options.")
                          .arg(m_launch.workingFolder)
                    : QString();
    m_status = m_problem.isEmpty() ? Status::Waiting : Status::Unopened;
    emit loaded();
    if (m_status == Status::Waiting) {
        // The worker sends the program's text, and runs none of it before the first command.
        m_worker = std::make_unique<WorkerProcess>(*m_recording);
        connect(m_worker.get(), &WorkerProcess::recorded, this, &Debugger::followWorker);
        connect(m_worker.get(), &WorkerProcess::lost, this,
                [this](const QString& reason) { endWith(Status::Crashed, reason); });
        m_worker->start(m_workerExecutable, m_launch);
    }
    emit changed();
}

bool Debugger::canGoOn() const {
    const State& live = m_recording->live();
    if (!m_isAtEnd)
        return true;
    if (!isAlive() || isOpening() ||
        (live.stop && live.stop->reason >= event::StopReason::Deadlock))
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
    if (m_status != Status::Moving)
        advance(command);
    else if (m_command.stride == Stride::Continue && command.stride != Stride::Continue)
        pause();
    else if (m_command.stride != Stride::Continue && m_typedAhead.size() < mostTypedAhead)
        m_typedAhead.push_back(command);
}

void Debugger::advance(const Command& command) {
    if (const auto step = m_recording->findAfter(m_moment.state().step, command))
        return seek(*step);
    m_isAtEnd = true;
    if (canGoOn())
        send(command);
    else
        seek(m_recording->lastStep());
}

void Debugger::send(const Command& command) {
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
    m_isAtEnd = true;
    send({.stride = stride, .order = std::move(order)});
}

void Debugger::saveGraph(GraphId graph, const QString& path) {
    m_worker->send(
        {.stride = Stride::Pause,
         .order = Order{.kind = OrderKind::SaveGraph, .graph = graph, .path = path.toStdString()}});
}

void Debugger::goBack(const Command& command) {
    pause();
    seek(m_recording->findBefore(m_moment.state().step, command).value_or(0));
}

void Debugger::pause() {
    m_animation.stop();
    m_typedAhead.clear();
    if (m_status == Status::Moving)
        m_worker->send({Stride::Pause});
    emit changed();
}

void Debugger::stop() {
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
    if (isAlive())
        m_worker->writeInput(line.toUtf8() + '\n');
}

void Debugger::endInput() {
    if (isAlive())
        m_worker->endInput();
}

void Debugger::seek(StepNumber step) {
    m_frame.stop();
    // Half a file's graph is not worth laying out.
    if (!m_recording->structure().isOpening())
        m_moment = m_recording->momentAt(step);
    m_isAtEnd = m_moment.state().step == m_recording->lastStep();
    emit changed();
}

void Debugger::followWorker() {
    if (std::exchange(m_lastStepHeard, m_recording->lastStep()) != m_recording->lastStep())
        m_silence.start();
    for (const auto& saves = m_recording->structure().savedGraphs; m_savesHeard < saves.size();) {
        const event::GraphSaved saved = saves[m_savesHeard++];
        emit graphSaved(QString::fromStdString(saved.path), QString::fromStdString(saved.error));
    }
    if (isAlive() && m_recording->live().isByHand && !std::exchange(m_hasHeardByHand, true))
        return endWith(isGraphFile() ? Status::Waiting : Status::Ended, {});
    if (m_status != Status::Moving || m_recording->stopCount() == m_stopsBeforeCommand) {
        if (!m_frame.isActive())
            m_frame.start();
        return;
    }
    m_status = Status::Waiting;
    m_silence.stop();
    seek(m_isAtEnd ? m_recording->lastStep() : m_moment.state().step);
    if (!m_typedAhead.empty()) {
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
    seek(m_isAtEnd ? m_recording->lastStep() : m_moment.state().step);
}

} // namespace flowstep
