#pragma once

#include "engine/runtime/item_store.h"

#include <set>

namespace flowstep {

class Journal;

/// A queue in a session. Enqueues and closes wait in one line and dequeues in another, and only the
/// head of each line is served.
class LiveQueue : public QueueResource {
public:
    /// Fails with InvalidArgument on a spec that could never give an item.
    LiveQueue(QueueId id, const Node& node, const Philox& random, Journal& journal);

    QueueId id() const { return m_id; }
    const Node& node() const override { return m_node; }
    const QueueSpec& spec() const override { return m_spec; }
    std::int64_t size() const override { return m_store.size(); }
    bool isClosed() const override { return m_isClosed; }

    const QueueItem& itemAt(std::int64_t position) const override {
        return items().at(position).components;
    }

    /// Puts the op at the end of its line, and serves both lines as far as they go.
    void submit(Wait& wait);
    /// Takes an op out of its line. The items that it holds are lost.
    void withdraw(Wait& wait);
    void closeAndCancel(const event::Actor& by);

    /// In no particular order.
    const std::deque<StoredItem>& items() const { return m_store.items(); }
    /// Counts the items that went in or out.
    std::int64_t changes() const { return m_changes; }
    /// Whether that dequeue leaves the items in the queue until there are enough.
    bool takesAtOnce(const Wait& wait) const;
    /// The threads that have used one end of the queue so far.
    const std::set<ThreadId>& producers() const { return m_producers; }
    const std::set<ThreadId>& consumers() const { return m_consumers; }

private:
    using Line = std::deque<Wait*>;

    Line& lineOf(const Wait& wait);
    void serve();
    bool serveLine(Line& line);
    void serveEnqueue(Wait& wait);
    void serveDequeue(Wait& wait);
    void settleForWhatIsLeft(Wait& wait);
    void take(Wait& wait);
    void close(const event::Actor& by, bool cancelsEnqueues);
    void release(const Wait& wait, event::ItemFate fate);
    void reportWaiters();

    QueueId m_id;
    const Node& m_node;
    QueueSpec m_spec;
    Journal& m_journal;
    ItemStore m_store;
    Line m_enqueues;
    Line m_dequeues;
    bool m_isClosed = false;
    bool m_hadWaiters = false;
    ItemId m_itemCount = 0;
    std::int64_t m_changes = 0;
    std::set<ThreadId> m_producers;
    std::set<ThreadId> m_consumers;
};

} // namespace flowstep
