#include "engine/debug/wait_graph.h"

#include "engine/debug/queue_use.h"
#include "engine/protocol/catalogue.h"
#include "engine/runtime/node_ref.h"

#include <algorithm>

namespace flowstep {
namespace {

bool isWaiting(const LogicalThread& thread) {
    return !thread.hasEnded() && thread.activity != Activity::Idle && !canMove(thread);
}

bool wakesByItself(const LogicalThread& thread) {
    return thread.deadline || thread.activity == Activity::Outside;
}

/// Such as a pool's, which has never been in the user's code.
bool isIdleWorker(const LogicalThread& thread) {
    return thread.activity == Activity::AwaitingLock && !thread.line.isKnown();
}

bool awaitsData(const LogicalThread& thread) {
    return thread.activity == Activity::InRun &&
           std::ranges::any_of(thread.run->waits(), &Wait::isForData);
}

WaitLink describeQueueWait(const LogicalThread& thread, const Wait& wait) {
    const Node& op = *thread.run->plan().ops[wait.task.op].node;
    const LiveQueue& queue = *wait.queue;
    const std::string& name = queue.node().name;
    Message sentence;
    if (wait.kind == event::WaiterKind::Close)
        sentence = makeMessage("link.close", thread.label, op.name, name);
    else if (wait.kind == event::WaiterKind::Enqueue)
        sentence = makeMessage("link.enqueue", thread.label, op.name, name);
    else if (wait.wanted == 1)
        sentence = makeMessage("link.dequeue.one", thread.label, op.name, name);
    else if (queue.takesAtOnce(wait))
        sentence = makeMessage("link.dequeue.at_once", thread.label, op.name, name, queue.size(),
                               wait.wanted);
    else
        sentence = makeMessage("link.dequeue.many", thread.label, op.name, name, queue.size(),
                               wait.wanted, wait.moved);
    return {thread.id(), refOf(op), queue.id(),       std::move(sentence),
            thread.line, op.line,   queue.node().line};
}

Message describeThreadWait(Runtime& runtime, const LogicalThread& thread) {
    switch (thread.activity) {
    case Activity::Sleeping:
        return makeMessage("link.sleep", thread.label);
    case Activity::AwaitingLock:
        return makeMessage("link.lock", thread.label);
    case Activity::JoiningThread:
        return makeMessage("link.thread", thread.label,
                           runtime.scheduler().thread(thread.target).label);
    case Activity::AwaitingStop:
        return makeMessage("link.stop", thread.label);
    case Activity::JoiningThreads:
        return makeMessage("link.join", thread.label);
    case Activity::AwaitingExit:
        return makeMessage("link.exit");
    case Activity::Outside:
        return makeMessage("link.outside", thread.label);
    default:
        return awaitsData(thread) ? makeMessage("link.data", thread.label)
                                  : makeMessage("link.function", thread.label);
    }
}

} // namespace

WaitGraph::WaitGraph(Runtime& runtime, ThreadId first) : m_runtime(runtime) {
    reach(runtime.scheduler().thread(first), noId);
    for (int index = 0; index < std::ssize(m_vertices); ++index)
        expand(index);
}

std::vector<int> WaitGraph::pathTo(int vertex) const {
    std::vector<int> path;
    for (; vertex != noId; vertex = m_vertices[vertex].cameFrom)
        path.push_back(vertex);
    std::ranges::reverse(path);
    return path;
}

std::vector<int> WaitGraph::findRing() const {
    // Strips the vertices that lead to no ring. From any that is left, a walk must come round.
    std::vector<bool> isLeft(m_vertices.size(), true);
    const auto nextOf = [&](int vertex) {
        const auto& ring = m_vertices[vertex].ring;
        const auto found = std::ranges::find_if(ring, [&](int next) { return isLeft[next]; });
        return found == ring.end() ? noId : *found;
    };
    for (bool hasStripped = true; std::exchange(hasStripped, false);)
        for (int vertex = std::ssize(m_vertices) - 1; vertex >= 0; --vertex)
            if (isLeft[vertex] && nextOf(vertex) == noId) {
                isLeft[vertex] = false;
                hasStripped = true;
            }
    const auto first = std::ranges::find(isLeft, true);
    if (first == isLeft.end())
        return {};
    std::vector<int> walk;
    int vertex = first - isLeft.begin();
    for (; std::ranges::count(walk, vertex) == 0; vertex = nextOf(vertex))
        walk.push_back(vertex);
    return {std::ranges::find(walk, vertex), walk.end()};
}

void WaitGraph::expand(int index) {
    if (m_vertices[index].wait != nullptr)
        return followQueue(index);
    const LogicalThread& thread = *m_vertices[index].thread;
    if (wakesByItself(thread))
        return;
    if (thread.activity == Activity::JoiningThread)
        return reach(m_runtime.scheduler().thread(thread.target), index);
    if (thread.activity == Activity::JoiningThreads) {
        for (const LogicalThread* awaited : m_runtime.coordinator(thread.target).awaited())
            if (awaited->kind != ThreadKind::Closer)
                reach(*awaited, index);
        return;
    }
    if (awaitsData(thread)) {
        for (const LogicalThread& other : m_runtime.scheduler().threads())
            if (other.kind == ThreadKind::Data)
                reach(other, index);
        return;
    }
    // Any thread of the program could release a lock or ask for a stop.
    const bool awaitsExit = thread.activity == Activity::AwaitingExit;
    for (const LogicalThread& other : m_runtime.scheduler().threads())
        if (awaitsExit ? !other.isDaemon
                       : other.kind == ThreadKind::Program && !wakesByItself(other) &&
                             !isIdleWorker(other))
            reach(other, index);
}

void WaitGraph::followQueue(int index) {
    const Wait& wait = *m_vertices[index].wait;
    const auto& earlierHelpers =
        wait.kind == event::WaiterKind::Dequeue ? wait.queue->producers() : wait.queue->consumers();
    for (const LogicalThread& other : m_runtime.scheduler().threads()) {
        if (!isWaiting(other))
            continue;
        for (const Wait* obstacle : queueWaitsOf(other)) {
            const std::vector<bool> isBehind = opsBehind(other.run->plan(), obstacle->task.op);
            // A runner comes round to all of its ops again.
            const bool loops = other.kind == ThreadKind::Runner && obstacle->queue != wait.queue;
            if (std::ranges::any_of(queueUsesOf(*other.run), [&](const QueueUse& use) {
                    return helps(use, wait) && (loops || isBehind[use.op]);
                })) {
                const int next = reach(other, obstacle, index);
                m_vertices[index].ring.push_back(next);
            }
        }
        if (other.kind == ThreadKind::Program && earlierHelpers.contains(other.id()))
            reach(other, index);
    }
}

void WaitGraph::reach(const LogicalThread& thread, int from) {
    if (!isWaiting(thread))
        return;
    const std::vector<const Wait*> waits = queueWaitsOf(thread);
    for (const Wait* wait : waits)
        reach(thread, wait, from);
    if (waits.empty())
        reach(thread, nullptr, from);
}

int WaitGraph::reach(const LogicalThread& thread, const Wait* wait, int from) {
    const auto [place, isNew] = m_places.try_emplace({thread.id(), wait}, std::ssize(m_vertices));
    if (isNew) {
        m_vertices.push_back({&thread, wait, from});
        if (from != noId)
            m_vertices[from].isRoot = false;
    }
    return place->second;
}

WaitLink describeWait(Runtime& runtime, const LogicalThread& thread, const Wait* wait) {
    if (wait != nullptr)
        return describeQueueWait(thread, *wait);
    return {.thread = thread.id(),
            .sentence = describeThreadWait(runtime, thread),
            .threadLine = thread.line};
}

std::vector<WaitLink> describeAllWaits(Runtime& runtime) {
    std::vector<WaitLink> links;
    for (const LogicalThread& thread : runtime.scheduler().threads()) {
        if (!isWaiting(thread) || thread.kind == ThreadKind::Closer)
            continue;
        const std::vector<const Wait*> waits = queueWaitsOf(thread);
        for (const Wait* wait : waits)
            links.push_back(describeWait(runtime, thread, wait));
        if (waits.empty())
            links.push_back(describeWait(runtime, thread, nullptr));
    }
    return links;
}

} // namespace flowstep
