#include "engine/runtime/run.h"

#include "engine/graph/signature.h"
#include "engine/runtime/director.h"
#include "engine/runtime/live_queue.h"
#include "engine/runtime/node_ref.h"
#include "engine/runtime/profiler.h"
#include "engine/runtime/run_services.h"
#include "engine/runtime/runtime.h"
#include "engine/runtime/value_observer.h"

#include <algorithm>
#include <utility>

#include <absl/cleanup/cleanup.h>

namespace flowstep {
namespace {

using event::OpState;
using event::StepKind;

/// The exception in flight, as one of TensorFlow's statuses.
Error currentError() {
    try {
        throw;
    } catch (const Error& error) {
        return error.code() < ErrorCode::Value ? error
                                               : Error(ErrorCode::InvalidArgument, error.what());
    } catch (const std::bad_alloc&) {
        return {ErrorCode::ResourceExhausted, "There is not enough memory."};
    } catch (const std::exception& error) {
        return {ErrorCode::Internal, error.what()};
    }
}

/// As in "logits [8, 3], labels [2, 3]".
std::string shapesByRole(const Node& node, std::span<const Value> inputs) {
    constexpr int mostInputs = 8;
    std::string text;
    for (int index = 0; index < std::min<int>(inputs.size(), mostInputs); ++index)
        text += fmt::format("{}{} {}", index > 0 ? ", " : "", roleOfInput(node, index),
                            inputs[index].read().shape());
    return inputs.size() > mostInputs ? text + ", …" : text;
}

} // namespace

void Wait::end(std::optional<Error> failure) {
    isOver = true;
    error = std::move(failure);
    if (isBlocked && run != nullptr)
        run->wake(*this);
}

Run::Run(Session& session, LogicalThread* thread, std::shared_ptr<const Plan> plan,
         std::span<const Tensor> feeds, LentStreams streams)
    : m_session(session), m_journal(session.runtime().journal()), m_thread(thread),
      m_reports(thread != nullptr && m_journal.isOn() && !thread->isUnrecorded),
      m_id(thread != nullptr ? session.runtime().newRunId() : noId), m_plan(std::move(plan)),
      m_flow(*m_plan, feeds, m_reports), m_streams(std::move(streams)),
      m_outputs(m_plan->maxOutputs) {}

std::vector<Tensor> Run::takeResults() {
    if (m_error)
        throw RunError(*m_error);
    return std::move(m_results);
}

void Run::begin(std::span<const Tensor> feeds, Deadline deadline) {
    if (RunObserver* observer = m_session.runtime().observer)
        m_probe = observer->probeFor(*this, feeds);
    m_watched = m_probe != nullptr ? m_probe->watched().data() : nullptr;
    if (m_reports)
        reportBeginning(feeds);
    else if (m_thread != nullptr && m_thread->isUnrecorded)
        m_unreportedFeeds.assign(feeds.begin(), feeds.end());
    reportNewTasks();
    if (m_thread != nullptr)
        m_session.runtime().scheduler().setActivity(*m_thread, Activity::InRun, noId, deadline);
    if (!m_flow.hasReady() && !isDirected())
        collectResults();
}

void Run::reportBeginning(std::span<const Tensor> feeds) {
    m_journal.record(event::RunBegan{m_id, m_session.id(), m_thread->id(), m_plan->id,
                                     m_journal.summarize(feeds)});
}

void Run::beginRecording() {
    if (!std::exchange(m_thread->isUnrecorded, false))
        return;
    m_reports = true;
    reportBeginning(std::exchange(m_unreportedFeeds, {}));
    m_journal.record(m_thread->state());
    for (const auto& wait : m_waits)
        report(wait->task, wait->isOver ? OpState::Woken : OpState::Blocked);
}

bool Run::isDirected() const {
    return m_thread != nullptr && m_session.runtime().scheduler().director != nullptr;
}

std::optional<Dataflow::Task> Run::lendReadyOp() {
    if (!m_flow.hasReady())
        return std::nullopt;
    ++m_lentCount;
    return m_flow.takeReady();
}

void Run::takeBack(const Dataflow::Task& task, bool isTentative) {
    --m_lentCount;
    m_isTentative = isTentative;
    m_flow.putBack(task);
}

void Run::collectResultsInOwnStep() {
    collectResults();
    if (m_reports)
        endStep(StepKind::Line, noId, false);
}

/// A small op spends much of its time on calls, so all but the rare paths are inlined here.
[[gnu::flatten]] bool Run::step() {
    if (!m_flow.hasReady()) [[unlikely]] {
        collectResultsInOwnStep();
        return false;
    }
    const bool isTentative = std::exchange(m_isTentative, false);
    const Dataflow::Task task = m_flow.takeReady();
    const Plan::Op& op = m_plan->ops[task.op];
    const bool isQuietOp = onlyGivesStored(op.role) || m_flow.isDead(task);
    StepKind kind = StepKind::OpFired;
    try {
        const bool isWatched = m_watched != nullptr && m_watched[task.op] != 0;
        kind = isWatched || op.role == OpRole::Random ? fireWatched(task) : fire(task, nullptr);
    } catch (const std::exception&) {
        if (isTentative) {
            std::ranges::fill(m_outputs, Value());
            m_flow.putBack(task);
            return true;
        }
        failAt(task);
    }
    if (!m_isOver && hasOnlyResultsLeft() && !isDirected())
        collectResults();
    const bool isQuietStep = isQuietOp && !m_isOver;
    if (m_reports)
        endStep(kind, op.node->id, isQuietStep);
    return isQuietStep;
}

/// A copy of `fire` of its own, so that the other ops do not pay for the probe or the streams.
[[gnu::noinline]] StepKind Run::fireWatched(const Dataflow::Task& task) {
    const auto swapStream = [&] {
        for (const auto& [node, stream] : m_streams)
            if (node == m_plan->ops[task.op].node)
                std::swap(*stream, m_session.randomStreamOf(*node));
    };
    swapStream();
    const absl::Cleanup takeBack = swapStream;
    return fire(task, m_watched != nullptr && m_watched[task.op] != 0 ? m_probe.get() : nullptr);
}

StepKind Run::fire(const Dataflow::Task& task, RunProbe* probe) {
    const Node& node = *m_plan->ops[task.op].node;
    const std::span outputs(m_outputs.data(), node.outputTypes.size());
    StepKind kind = StepKind::OpFired;
    if (m_flow.isDead(task)) {
        report(task, OpState::Dead);
    } else {
        if (Director* director = m_session.runtime().scheduler().director) [[unlikely]]
            director->noteOp(m_session, node, m_flow.inputs(task));
        std::shared_ptr<Wait> resumed = m_waits.empty() ? nullptr : takeWaitOf(task);
        if (resumed != nullptr && resumed->error)
            throw Error(*resumed->error);
        if (node.op->kernel == nullptr)
            fail(ErrorCode::Unimplemented, "Flowstep cannot run {} ops.", node.type());
        const std::int64_t earlierWork = resumed != nullptr ? resumed->nanosecondsOfWork : 0;
        Services services(*this, task, std::move(resumed));
        KernelContext context(node, m_flow.inputs(task), outputs, &services);
        if (probe != nullptr)
            probe->opFires(task.op);
        ValueObserver* const values = m_reports ? m_journal.values : nullptr;
        if (values != nullptr)
            values->opFires(node, m_flow.inputs(task), outputs, m_session, m_id);
        const absl::Cleanup done = [values] {
            if (values != nullptr)
                values->opDone();
        };
        if (tracer != nullptr || m_session.runtime().profiler != nullptr) [[unlikely]]
            fireTimed(context, services, outputs, earlierWork);
        else
            node.op->kernel(context);
        if (services.hasBlocked()) {
            report(task, OpState::Blocked);
            return StepKind::OpBlocked;
        }
        report(task, OpState::Done, outputs);
        // A Python function within the op may have closed the session, and so ended the run.
        if (probe != nullptr && !m_isOver)
            probe->opDone(task.op, outputs);
        kind = services.isResuming() ? StepKind::OpResumed : kind;
    }
    m_flow.finish(task, outputs);
    reportNewTasks();
    return kind;
}

/// An op that blocks is counted when it resumes.
[[gnu::noinline]] void Run::fireTimed(KernelContext& context, const Services& services,
                                      std::span<const Value> outputs, std::int64_t earlierWork) {
    const Node& node = context.node();
    const std::int64_t start = Profiler::now() - earlierWork;
    node.op->kernel(context);
    const std::int64_t end = Profiler::now();
    // A Python function within the op may have closed the session, and so freed its variables.
    if (services.hasBlocked() || m_isOver)
        return;
    const Profiler::Firing firing{refOf(node), m_thread != nullptr ? m_thread->id() : mainThreadId,
                                  start, end - start, Profiler::bytesMadeBy(node, outputs)};
    for (Profiler* profiler : {tracer.get(), m_session.runtime().profiler})
        if (profiler != nullptr)
            profiler->add(firing);
}

/// Ends the run with the exception in flight.
[[gnu::noinline]] void Run::failAt(const Dataflow::Task& task) {
    const Node& node = *m_plan->ops[task.op].node;
    const std::span inputs = m_flow.inputs(task);
    Error error = currentError();
    if (error.code() == ErrorCode::InvalidArgument && breaksShapeRule(node, inputs))
        error = {error.code(),
                 fmt::format("{} The inputs of '{}' ({}) are {}.", error.what(), node.name,
                             node.shownType(), shapesByRole(node, inputs))};
    report(task, OpState::Failed);
    if (m_probe != nullptr)
        m_probe->opFails(task.op, inputs, error);
    abort({error, &node});
}

std::shared_ptr<Wait> Run::takeWaitOf(const Dataflow::Task& task) {
    const auto found = std::ranges::find_if(m_waits, [&](const auto& wait) {
        return wait->task.op == task.op && wait->task.iteration == task.iteration;
    });
    if (found == m_waits.end())
        return nullptr;
    std::shared_ptr<Wait> wait = std::move(*found);
    m_waits.erase(found);
    return wait;
}

void Run::timeOut() {
    const NodeId blocked = m_waits.empty() ? noId : m_waits.front()->actor.node;
    abort({Error(ErrorCode::DeadlineExceeded, "The run timed out before it was done."), nullptr});
    if (m_reports)
        endStep(StepKind::RunTimedOut, blocked, false);
}

[[gnu::noinline]] void Run::abort(const RunError& error) {
    m_error = error;
    const auto waits = std::exchange(m_waits, {});
    for (const auto& wait : waits)
        wait->run = nullptr;
    // From the back, so that the queue does not serve one of these on losing the one before it.
    for (auto wait = waits.rbegin(); wait != waits.rend(); ++wait)
        if ((*wait)->queue != nullptr && !(*wait)->isOver)
            (*wait)->queue->withdraw(**wait);
    end();
}

void Run::wake(const Wait& wait) {
    report(wait.task, OpState::Woken);
    m_flow.putBack(wait.task);
    if (m_thread != nullptr)
        m_session.runtime().scheduler().offer(*m_thread);
}

[[gnu::noinline]] void Run::collectResults() {
    const Outputs& fetches = m_plan->signature.fetches;
    m_results.reserve(fetches.size());
    try {
        for (const Value& value : m_flow.fetched()) {
            require(!value.isDead(), "'{}' has no value: it lies on a branch that was not taken.",
                    fetches[m_results.size()].name());
            const Tensor& tensor = value.read();
            m_results.push_back(tensor.buffer()->variableTag != 0 ? tensor.snapshot() : tensor);
        }
    } catch (const std::exception&) {
        m_error.emplace(currentError(), fetches[m_results.size()].node);
        m_results.clear();
    }
    end();
}

void Run::end() {
    m_isOver = true;
    if (const auto probe = std::move(m_probe); probe != nullptr && !m_error)
        probe->runSucceeds(m_results);
    if (m_reports) {
        event::RunEnded ended{m_id, m_journal.summarize(m_results)};
        if (m_error)
            ended.failure = {m_error->code(), m_error->what(),
                             m_error->node() != nullptr ? m_error->node()->id : noId};
        m_journal.record(ended);
    }
    if (m_thread == nullptr)
        return;
    if (RunObserver* observer = m_session.runtime().observer;
        observer != nullptr && m_error && thread() != nullptr)
        observer->runFailed(*m_thread);
    m_session.runtime().scheduler().setActivity(*m_thread, Activity::Ready);
    m_thread->isUnrecorded = false;
}

void Run::report(const Dataflow::Task& task, OpState state, std::span<const Value> outputs) {
    if (m_reports)
        m_journal.recordOp(m_id, m_plan->ops[task.op].node->id, state, Dataflow::iterationOf(task),
                           outputs);
}

void Run::hurry(NodeId node) {
    const auto found =
        std::ranges::find(m_plan->ops, node, [](const Plan::Op& op) { return op.node->id; });
    m_flow.hurry(static_cast<int>(found - m_plan->ops.begin()));
}

void Run::reportNewTasks() {
    if (!m_reports)
        return;
    for (const Dataflow::Task& task : m_flow.newTasks)
        report(task, OpState::Ready);
    m_flow.newTasks.clear();
}

void Run::endStep(StepKind kind, NodeId node, bool isQuiet) {
    m_journal.endStep({.kind = kind,
                       .thread = m_thread->id(),
                       .run = m_id,
                       .node = node,
                       .line = m_thread->line,
                       .clock = m_session.runtime().scheduler().clock().now(),
                       .isQuiet = isQuiet,
                       .isNotable = kind > StepKind::OpFired || m_error.has_value(),
                       .endsRun = m_isOver,
                       .depth = m_isOver ? m_thread->depth : 0});
}

} // namespace flowstep
