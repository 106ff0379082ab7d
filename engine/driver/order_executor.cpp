#include "engine/driver/order_executor.h"

#include "engine/driver/interventions.h"
#include "engine/driver/preparation.h"
#include "engine/formats/written_value.h"
#include "engine/graph/graph.h"
#include "engine/protocol/catalogue.h"

#include <algorithm>
#include <filesystem>

namespace flowstep {

OrderExecutor::OrderExecutor(Runtime& runtime, Stepper& stepper, HangWatcher& watcher)
    : m_runtime(runtime), m_stepper(stepper), m_watcher(watcher), m_random(runtime.seed(), 1) {}

OrderExecutor::OrderThread& OrderExecutor::addThread(LogicalThread& thread) {
    OrderThread& entry = m_threads.emplace_back(OrderThread{&thread});
    thread.script = [this, &entry] { move(entry); };
    return entry;
}

ThreadId OrderExecutor::take(const Order& order) {
    if (order.kind == OrderKind::AllowFiles)
        allowedAccess = std::max(allowedAccess, m_refusedAccess);
    if (isSteering(order.kind)) {
        steer(order);
        return order.thread;
    }
    Scheduler& scheduler = m_runtime.scheduler();
    const auto free = std::ranges::find_if(m_threads, [](const OrderThread& entry) {
        return !entry.order && entry.thread->activity != Activity::InRun;
    });
    OrderThread& entry = free != m_threads.end()
                             ? *free
                             : addThread(scheduler.startThread({.name = "By hand",
                                                                .label = "hand-",
                                                                .kind = ThreadKind::Hand,
                                                                .isDaemon = true}));
    entry.order = order;
    scheduler.setActivity(*entry.thread, Activity::Ready);
    // A program stands still meanwhile. Runners go on beside a run, as they would beside a
    // program's.
    m_steering.reset();
    scheduler.policy().pinned = m_hasProgram ? entry.thread : nullptr;
    if (!m_hasProgram)
        scheduler.policy().prefer(*entry.thread);
    return entry.thread->id();
}

void OrderExecutor::steer(const Order& order) {
    Scheduler& scheduler = m_runtime.scheduler();
    if (order.thread < 0 || order.thread >= std::ssize(scheduler.threads()))
        return; // It is about no thread, or a replay has gone another way.
    LogicalThread& thread = scheduler.thread(order.thread);
    if (order.kind == OrderKind::Freeze || order.kind == OrderKind::Thaw) {
        thread.isFrozen = order.kind == OrderKind::Freeze;
        return scheduler.offer(thread);
    }
    if (order.kind == OrderKind::FireOp && thread.activity == Activity::InRun)
        thread.run->hurry(order.node);
    scheduler.policy().pinned = &thread;
    m_steering = order.kind;
}

void OrderExecutor::noteStep(const event::StepEnded& step) {
    LogicalThread*& pinned = m_runtime.scheduler().policy().pinned;
    if (m_steering && pinned != nullptr && pinned->id() == step.thread &&
        (!step.isQuiet || m_steering == OrderKind::FireOp))
        pinned = nullptr;
}

void OrderExecutor::serve() {
    LogicalThread& main = m_runtime.scheduler().thread(mainThreadId);
    main.line = {};
    main.isFrozen = false;
    m_hasProgram = false;
    // The program's end has ended them all.
    for (OrderThread& entry : m_threads)
        entry.order.reset();
    addThread(main);
    m_stepper.awaitOrder();
    for (;;) {
        const auto running = std::ranges::find_if(m_threads, [](const OrderThread& entry) {
            return entry.thread->activity == Activity::InRun;
        });
        m_watcher.subject = running != m_threads.end() ? running->thread : nullptr;
        if (m_runtime.scheduler().moveOnce())
            continue;
        if (running != m_threads.end() || m_runtime.scheduler().isHeldUp())
            m_watcher.stalled();
        else
            m_stepper.hold(event::StopReason::Idle);
    }
}

void OrderExecutor::move(OrderThread& entry) {
    LogicalThread& thread = *entry.thread;
    const std::optional<Order> order = std::exchange(entry.order, {});
    if (!order)
        return m_runtime.scheduler().setActivity(thread, Activity::Idle);
    thread.run.reset();
    try {
        carryOut(*order, thread);
    } catch (const std::exception& refusal) {
        remark(makeMessage("order.refused", refusal.what()), true);
    }
    m_runtime.journal().endStep({.thread = thread.id(),
                                 .run = thread.run != nullptr ? thread.run->id() : noId,
                                 .clock = m_runtime.scheduler().clock().now(),
                                 .endsRun = thread.activity != Activity::InRun});
}

void OrderExecutor::carryOut(const Order& order, LogicalThread& thread) {
    if (order.kind == OrderKind::Cancel) {
        const LogicalThread& other = m_runtime.scheduler().thread(order.thread);
        require(other.activity == Activity::InRun, "{} is in no run.", other.label);
        remark(makeMessage("order.cancelled", other.label));
        return other.run->abort(
            {Error(ErrorCode::Cancelled, "The run was cancelled by hand."), nullptr});
    }
    if (order.kind == OrderKind::RequestStop)
        return m_runtime.coordinator(order.coordinator).requestStop(thread);
    if (const std::string checkpoint = std::exchange(checkpointToRestore, {});
        !checkpoint.empty() && order.kind != OrderKind::Initialize &&
        order.kind != OrderKind::Restore)
        restoreVariables(sessionFor(order), variablesOf(*m_runtime.graphs.at(order.graph)),
                         checkpoint);
    if (order.kind >= OrderKind::Enqueue) {
        if (Message done = intervene(order, sessionFor(order), thread.id(), m_random);
            !done.id.empty())
            remark(std::move(done));
        return;
    }
    Graph& graph = *m_runtime.graphs.at(order.graph);
    graph.runsStandIns = order.allowsStandIns;
    if (order.kind == OrderKind::Run) {
        const RunRequest request = requestOf(order, graph);
        if (isAllowed(request))
            sessionFor(order).begin(thread, request);
        return;
    }
    const Nodes variables = variablesOf(graph);
    if (order.kind == OrderKind::Initialize) {
        Nodes targets = initializersOf(variables);
        for (const Node* table : graph.collected<const Node*>(collection::tableInitializers))
            targets.push_back(table);
        if (targets.empty())
            return remark(makeMessage("order.no_variables"), true);
        if (isAllowed({.targets = targets}))
            sessionFor(order).begin(thread, {{.targets = targets}});
    } else if (order.kind == OrderKind::Restore) {
        const int count = restoreVariables(sessionFor(order), variables, order.path);
        remark(makeMessage("order.restored", count, variables.size(),
                           std::filesystem::path(order.path).filename()),
               count == 0);
    } else if (isAllowed({.targets = opsOfRunners(graph)}) &&
               startRunners(sessionFor(order)) == 0) {
        remark(makeMessage("order.no_runners"), true);
    }
}

bool OrderExecutor::isAllowed(const RunSignature& run) {
    const FileUse use = allowedAccess == FileAccess::Write ? FileUse() : fileUseOf(run);
    if (use.access <= allowedAccess)
        return true;
    m_refusedAccess = use.access;
    remark(use.access == FileAccess::Write
               ? makeMessage("order.writes_files", use.op->name, use.op->shownType())
               : makeMessage("order.reads_files", use.op->name, use.op->shownType()),
           true);
    return false;
}

Session& OrderExecutor::sessionFor(const Order& order) {
    if (order.session != noId && !m_runtime.session(order.session).isSpent())
        return m_runtime.session(order.session);
    Session*& own = m_ownSessions[order.graph];
    if (own == nullptr)
        own = &m_runtime.openSession(*m_runtime.graphs.at(order.graph));
    return *own;
}

RunRequest OrderExecutor::requestOf(const Order& order, const Graph& graph) {
    const auto outputAt = [&](Port port) {
        return graph.outputNamed(fmt::format("{}:{}", graph.node(port.node).name, port.index));
    };
    RunRequest request;
    for (const Port fetch : order.fetches)
        request.fetches.push_back(outputAt(fetch));
    for (const NodeId target : order.targets)
        request.targets.push_back(&graph.node(target));
    for (const FeedOrder& feed : order.feeds) {
        const Output tensor = request.feeds.emplace_back(outputAt(feed.port));
        request.values.push_back(formats::feedValue(feed.value, tensor, m_random));
    }
    return request;
}

void OrderExecutor::remark(Message message, bool isRefusal) {
    m_runtime.journal().record(event::Remarked{std::move(message), isRefusal});
}

} // namespace flowstep
