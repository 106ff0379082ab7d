#include "engine/recording/narrator.h"
#include "ui/state/row_list.h"
#include "ui/workspace/wording.h"

namespace flowstep {
namespace {

using namespace event;

QString labelsOf(const Moment& moment, const std::vector<ThreadId>& threads) {
    QStringList labels;
    for (const ThreadId thread : threads)
        labels << qt(moment.threadLabel(thread));
    return labels.join(", ");
}

void describeRun(const Moment& moment, ThreadId thread, Row& row) {
    const RunState& run = moment.runOf(thread);
    const auto countOf = [&](OpState state) {
        return std::ranges::count(run.ops, state, &OpStatus::state);
    };
    if (const auto waits = moment.waitsOf(thread); !waits.empty()) {
        row.mark = Mark::Blocked;
        row.note = RowList::tr("blocked in %1")
                       .arg(qt(moment.nameOf(moment.nodeOf(waits[0].waiter->actor))));
        row.details << qt(moment.nameOf(moment.nodeOf(*waits[0].queue))) + ": " +
                           plainText(needOf(*waits[0].queue, *waits[0].waiter));
    } else if (const auto op = std::ranges::find(run.ops, OpState::Blocked, &OpStatus::state);
               op != run.ops.end() && run.isActive() && countOf(OpState::Ready) == 0) {
        const NodeId node = moment.structure().plans[run.plan].nodes[op.index];
        row.mark = Mark::Blocked;
        row.note = RowList::tr("blocked in %1").arg(qt(moment.nameOf({moment.graphOf(run), node})));
    } else if (countOf(OpState::Woken) > 0) {
        row.mark = Mark::Woken;
        row.note = RowList::tr("woken");
    } else if (run.isActive()) {
        row.note = RowList::tr("in a run, op %1 of %2")
                       .arg(countOf(OpState::Done) + countOf(OpState::Dead))
                       .arg(run.ops.size());
    } else {
        row.note = row.mark == Mark::Fired ? RowList::tr("running") : RowList::tr("ready");
    }
}

QString waitText(const Moment& moment, const ThreadChanged& now) {
    switch (now.activity) {
    case Activity::Sleeping:
        return RowList::tr("sleeps");
    case Activity::AwaitingLock:
        return RowList::tr("waits for a lock or event");
    case Activity::JoiningThread:
        return RowList::tr("waits for %1 to end").arg(qt(moment.threadLabel(now.target)));
    case Activity::AwaitingStop:
        return RowList::tr("waits for a stop request");
    case Activity::JoiningThreads:
        return RowList::tr("waits in join");
    case Activity::AwaitingExit:
        return RowList::tr("waits for the others to end");
    default:
        return RowList::tr("waits outside Flowstep");
    }
}

Row coordinatorRow(const Moment& moment, const CoordinatorChanged& coordinator) {
    const std::string name = moment.pythonName(SubjectKind::Coordinator, coordinator.coordinator);
    Row row{.tone = Tone::Accent, .title = name.empty() ? RowList::tr("coordinator") : qt(name)};
    row.note = !coordinator.isStopRequested
                   ? RowList::tr("no stop requested")
                   : RowList::tr("stop requested by %1")
                         .arg(qt(moment.threadLabel(coordinator.stoppedBy)));
    row.mark = coordinator.isStopRequested ? Mark::FlagUp : Mark::FlagDown;
    for (const auto* change : moment.happened<CoordinatorChanged>())
        row.isLit |= change->coordinator == coordinator.coordinator;
    if (!coordinator.error.empty())
        row.details << RowList::tr("join raises %1").arg(qt(coordinator.error));
    if (!coordinator.awaited.empty())
        row.details << RowList::tr("join awaits %1").arg(labelsOf(moment, coordinator.awaited));
    return row;
}

} // namespace

Row threadRow(const Moment& moment, ThreadId thread) {
    const State& state = moment.state();
    const ThreadChanged& now = state.threads.at(thread).now;
    const bool isMoving = state.lastStep.thread == thread && !state.end;
    Row row{.target = Selection::ofThread(thread),
            .mark = isMoving ? Mark::Fired : Mark::Ready,
            .title = qt(moment.threadLabel(thread))};
    if (now.activity == Activity::Ended || state.end) {
        const auto& errors = moment.structure().threadErrors;
        const auto error = errors.find(thread);
        const std::string cause = error != errors.end() ? error->second
                                  : thread == mainThreadId && state.error() != nullptr
                                      ? state.error()->type
                                      : std::string();
        row.mark = cause.empty() ? Mark::Done : Mark::Failed;
        row.note = cause.empty() ? RowList::tr("ended") : RowList::tr("died of %1").arg(qt(cause));
        return row;
    }
    if (const UncaughtError* error = state.error(); error != nullptr && isMoving) {
        row.mark = Mark::Failed;
        row.note = RowList::tr("stopped at %1").arg(qt(error->type));
        return row;
    }
    if (state.threads[thread].isFrozen)
        row.value = RowList::tr("frozen");
    if (now.activity == Activity::Idle ||
        (moment.isHand(thread) && !moment.runOf(thread).isActive())) {
        row.mark = Mark::Waiting;
        row.note = RowList::tr("idle");
        return row;
    }
    if (now.activity == Activity::Ready || now.activity == Activity::InRun) {
        describeRun(moment, thread, row);
    } else {
        row.mark = now.activity == Activity::Sleeping ? Mark::Sleeping : Mark::Waiting;
        row.note = waitText(moment, now);
    }
    if (now.deadline) {
        const double left = std::max<Microseconds>(*now.deadline - state.lastStep.clock, 0) / 1e6;
        row.details << (now.activity == Activity::Sleeping ? RowList::tr("wakes in %1 s")
                                                           : RowList::tr("gives up in %1 s"))
                           .arg(left < 100 ? QString::number(left, 'g', 3)
                                           : QString::number(left, 'f', 0));
    }
    if (now.line.isKnown())
        row.value = lineText(moment, now.line);
    row.isLit = isMoving || row.mark == Mark::Blocked || row.mark == Mark::Woken;
    row.tone = row.isLit && row.mark != Mark::Waiting ? toneOf(row.mark) : Tone::Muted;
    return row;
}

std::vector<Row> threadRows(const Workspace& workspace) {
    constexpr std::size_t mostEnded = 12;
    const Moment& moment = workspace.moment();
    const auto& threads = moment.state().threads;
    const bool isCutOff =
        workspace.source().status() == RunSource::Status::Crashed && workspace.cursor().isAtEnd();
    std::vector<Row> rows;
    for (ThreadId thread = 0; thread < threads.size(); ++thread) {
        if (threads[thread].now.activity == Activity::Ended &&
            thread + mostEnded < threads.size() && thread != mainThreadId)
            continue;
        Row& row = rows.emplace_back(threadRow(moment, thread));
        if (isCutOff && row.mark != Mark::Done && row.mark != Mark::Failed)
            row = {.target = row.target,
                   .mark = Mark::Dead,
                   .title = row.title,
                   .note = RowList::tr("cut off")};
        // Runners are many, and their queue says what they need.
        if (!threads[thread].now.line.isKnown())
            row.details.clear();
    }
    if (const auto& diagnosis = moment.state().diagnosis)
        std::ranges::stable_partition(rows, [&](const Row& row) {
            return std::ranges::count(diagnosis->chain, row.target.thread, &WaitLink::thread) > 0;
        });
    for (const CoordinatorChanged& coordinator : moment.state().coordinators)
        rows.push_back(coordinatorRow(moment, coordinator));
    return rows;
}

} // namespace flowstep
