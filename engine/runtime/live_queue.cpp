#include "engine/runtime/live_queue.h"

#include "engine/runtime/journal.h"

#include <algorithm>
#include <utility>

namespace flowstep {
namespace {

using event::ItemFate;
using event::WaiterKind;

/// Item ids are unique among all queues.
constexpr int itemBitsPerQueue = 40;
constexpr std::int64_t maxQueueBytes = std::int64_t{16} << 30;

} // namespace

LiveQueue::LiveQueue(QueueId id, const Node& node, const Philox& random, Journal& journal)
    : m_id(id), m_node(node), m_spec(queueSpecOf(node)), m_journal(journal),
      m_store(m_spec.layout.order(), random), m_itemCount(ItemId{id} << itemBitsPerQueue) {
    const QueueLayout& layout = m_spec.layout;
    require(!m_spec.dtypes.empty(), "Queue {} has no components.", node.name);
    require(m_spec.shapes.empty() || m_spec.shapes.size() == m_spec.dtypes.size(),
            "Queue {} needs one shape per component.", node.name);
    require(layout.minAfterDequeue >= 0, "The min_after_dequeue of queue {} is negative.",
            node.name);
    if (layout.kind == QueueKind::RandomShuffle && layout.capacity >= 0)
        require(layout.minAfterDequeue < layout.capacity,
                "Queue {} could never give an item: its min_after_dequeue, {}, must be below its "
                "capacity, {}.",
                node.name, layout.minAfterDequeue, layout.capacity);
}

void LiveQueue::submit(Wait& wait) {
    wait.queue = this;
    if (wait.kind != WaiterKind::Close && wait.wanted == 0)
        return wait.end();
    (wait.kind == WaiterKind::Dequeue ? m_consumers : m_producers).insert(wait.actor.thread);
    lineOf(wait).push_back(&wait);
    serve();
}

void LiveQueue::withdraw(Wait& wait) {
    std::erase(lineOf(wait), &wait);
    if (!wait.held.empty())
        release(wait, ItemFate::Lost);
    serve();
}

void LiveQueue::closeAndCancel(const event::Actor& by) {
    close(by, true);
    for (Wait* wait : std::exchange(m_enqueues, {}))
        wait->end(Error(
            ErrorCode::Cancelled,
            fmt::format("Queue {} was closed, and this waiting op was cancelled.", m_node.name)));
    serve();
}

LiveQueue::Line& LiveQueue::lineOf(const Wait& wait) {
    return wait.kind == WaiterKind::Dequeue ? m_dequeues : m_enqueues;
}

void LiveQueue::serve() {
    for (bool hasMoved = true; hasMoved;) {
        hasMoved = serveLine(m_enqueues);
        hasMoved |= serveLine(m_dequeues);
    }
    reportWaiters();
}

bool LiveQueue::serveLine(Line& line) {
    const auto before = std::pair(m_changes, line.size());
    while (!line.empty()) {
        Wait& head = *line.front();
        if (head.kind == WaiterKind::Dequeue)
            serveDequeue(head);
        else
            serveEnqueue(head);
        if (!head.isOver)
            break;
        line.pop_front();
    }
    return before != std::pair(m_changes, line.size());
}

void LiveQueue::serveEnqueue(Wait& wait) {
    if (m_isClosed)
        return wait.end(
            Error(ErrorCode::Cancelled, fmt::format("Queue {} is closed already.", m_node.name)));
    if (wait.kind == WaiterKind::Close)
        close(wait.actor, false);
    const std::int64_t capacity = m_spec.layout.capacity;
    for (; wait.moved < wait.wanted; ++wait.moved, ++m_changes) {
        if (capacity >= 0 && size() >= capacity)
            return;
        if (m_store.bytes() >= maxQueueBytes)
            return wait.end(
                Error(ErrorCode::ResourceExhausted,
                      fmt::format("Queue {} has reached the limit of {} GiB for one queue.",
                                  m_node.name, maxQueueBytes >> 30)));
        StoredItem item{m_itemCount++, std::move(wait.items[wait.moved])};
        if (m_journal.isOn())
            m_journal.record(event::ItemEnqueued{m_id, item.id, m_store.placeFor(item),
                                                 m_journal.summarize(item.components), wait.actor});
        m_store.add(std::move(item));
    }
    wait.end();
}

bool LiveQueue::takesAtOnce(const Wait& wait) const {
    return m_spec.layout.order() == QueueKind::Priority || wait.taking >= Taking::AtLeast;
}

void LiveQueue::serveDequeue(Wait& wait) {
    if (wait.inbox != nullptr && !wait.inbox->empty())
        return wait.end();
    if (m_isClosed && size() < wait.wanted - wait.moved)
        settleForWhatIsLeft(wait);
    if (wait.isOver || (takesAtOnce(wait) && size() < wait.wanted))
        return;
    if (wait.taking == Taking::Nothing)
        return wait.end();
    if (wait.taking == Taking::AtLeast)
        wait.wanted = size();
    const std::int64_t reserve = m_isClosed ? 0 : m_spec.layout.minAfterDequeue;
    while (wait.moved < wait.wanted && size() > reserve)
        take(wait);
    if (wait.moved < wait.wanted)
        return;
    release(wait, ItemFate::Delivered);
    for (StoredItem& item : std::exchange(wait.held, {}))
        (wait.inbox != nullptr ? *wait.inbox : wait.items).push_back(std::move(item.components));
    wait.end();
}

void LiveQueue::settleForWhatIsLeft(Wait& wait) {
    if (!wait.held.empty())
        release(wait, ItemFate::PutBack);
    m_store.putBack(std::exchange(wait.held, {}));
    wait.moved = 0;
    if (wait.taking == Taking::UpTo && size() > 0)
        wait.wanted = size();
    else
        wait.end(Error(ErrorCode::OutOfRange,
                       fmt::format("Queue {} is closed and holds {} item(s), but {} are needed.",
                                   m_node.name, size(), wait.wanted)));
}

void LiveQueue::take(Wait& wait) {
    auto [item, position] = m_store.take();
    if (m_journal.isOn()) {
        if (m_spec.layout.order() == QueueKind::Priority)
            position = m_store.placeFor(item);
        m_journal.record(event::ItemTaken{m_id, item.id, position, wait.actor});
    }
    // A batch copies as it gathers, so later writes to a variable no longer show in it.
    for (Tensor& component : item.components)
        if (wait.wanted > 1 && component.buffer()->variableTag != 0)
            component = component.snapshot();
    wait.held.push_back(std::move(item));
    ++wait.moved;
    ++m_changes;
}

void LiveQueue::close(const event::Actor& by, bool cancelsEnqueues) {
    m_isClosed = true;
    m_journal.record(event::QueueClosed{m_id, by, cancelsEnqueues});
}

void LiveQueue::release(const Wait& wait, ItemFate fate) {
    if (m_journal.isOn())
        m_journal.record(event::ItemsReleased{m_id, wait.actor, fate});
}

void LiveQueue::reportWaiters() {
    const bool hasWaiters = !m_enqueues.empty() || !m_dequeues.empty();
    if (!m_journal.isOn() || (!std::exchange(m_hadWaiters, hasWaiters) && !hasWaiters))
        return;
    event::WaitersChanged change{m_id};
    for (const Line* line : {&m_enqueues, &m_dequeues})
        for (const Wait* wait : *line)
            change.waiters.push_back({wait->actor, wait->kind, wait->wanted, wait->moved});
    m_journal.record(change);
}

} // namespace flowstep
