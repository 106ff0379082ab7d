#include "engine/runtime/item_store.h"

#include <algorithm>

namespace flowstep {
namespace {

std::int64_t priorityOf(const StoredItem& item) {
    return item.components[0].item<std::int64_t>();
}

/// A buffer that several items share counts for each.
std::int64_t bytesOf(const StoredItem& item) {
    constexpr std::int64_t overhead = 160;
    std::int64_t bytes = 0;
    for (const Tensor& component : item.components) {
        bytes += overhead + std::ssize(component.bytes());
        if (component.dtype() == DType::String)
            for (const std::string& text : component.values<std::string>())
                bytes += static_cast<std::int64_t>(sizeof(std::string) + text.size());
    }
    return bytes;
}

} // namespace

void ItemStore::add(StoredItem item) {
    // A binary heap that compares priorities alone breaks ties as TensorFlow does. The priority is
    // copied, since a write to a variable must not disturb the heap.
    if (m_kind == QueueKind::Priority)
        item.components[0] = item.components[0].clone();
    m_bytes += item.bytes = bytesOf(item);
    m_items.push_back(std::move(item));
    if (m_kind == QueueKind::Priority)
        std::ranges::push_heap(m_items, std::greater(), priorityOf);
}

std::pair<StoredItem, std::int64_t> ItemStore::take() {
    if (m_kind == QueueKind::Fifo || m_kind == QueueKind::PaddingFifo) {
        StoredItem first = std::move(m_items.front());
        m_items.pop_front();
        m_bytes -= first.bytes;
        return {std::move(first), 0};
    }
    std::int64_t position = 0;
    if (m_kind == QueueKind::Priority) {
        std::ranges::pop_heap(m_items, std::greater(), priorityOf);
    } else {
        position = m_random.nextWord() % size();
        std::swap(m_items[position], m_items.back());
    }
    StoredItem last = std::move(m_items.back());
    m_items.pop_back();
    m_bytes -= last.bytes;
    return {std::move(last), position};
}

void ItemStore::putBack(std::vector<StoredItem> items) {
    for (auto item = items.rbegin(); item != items.rend(); ++item) {
        m_bytes += item->bytes;
        if (m_kind == QueueKind::RandomShuffle)
            m_items.push_back(std::move(*item));
        else
            m_items.push_front(std::move(*item));
    }
}

std::int64_t ItemStore::placeFor(const StoredItem& item) const {
    if (m_kind != QueueKind::Priority)
        return size();
    return std::ranges::count_if(m_items, [&](const StoredItem& other) {
        return std::pair(priorityOf(other), other.id) < std::pair(priorityOf(item), item.id);
    });
}

} // namespace flowstep
