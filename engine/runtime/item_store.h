#pragma once

#include "engine/runtime/wait.h"

#include <deque>

namespace flowstep {

/// The items of a queue, and which of them comes out next.
class ItemStore {
public:
    ItemStore(QueueKind kind, const Philox& random) : m_kind(kind), m_random(random) {}

    std::int64_t size() const { return std::ssize(m_items); }
    std::int64_t bytes() const { return m_bytes; }
    const std::deque<StoredItem>& items() const { return m_items; }
    void add(StoredItem item);
    /// Also tells where the item lay, except in a priority queue.
    std::pair<StoredItem, std::int64_t> take();
    /// Returns the items that a batch had taken, given in the order of taking.
    void putBack(std::vector<StoredItem> items);
    /// Where an item that is not in the store belongs, in the order in which a queue is shown.
    std::int64_t placeFor(const StoredItem& item) const;

private:
    QueueKind m_kind;
    Philox m_random;
    std::int64_t m_bytes = 0;
    std::deque<StoredItem> m_items; ///< For a priority queue, a heap.
};

} // namespace flowstep
