#include "engine/ops/data/stage_buffer.h"

#include <utility>

namespace flowstep::data {

StageBuffer::StageBuffer(IteratorState& iterator, const Node* stage, QueueLayout layout)
    : m_iterator(iterator),
      m_reporter(stage != nullptr ? iterator.services.reporterFor(*stage, layout) : nullptr) {
    if (m_reporter != nullptr)
        iterator.recordedStages.push_back(this);
}

StageBuffer::~StageBuffer() {
    std::erase(m_iterator.recordedStages, this);
    if (m_reporter != nullptr)
        m_iterator.endedStages.push_back(std::move(m_reporter));
}

void StageBuffer::put(Element element, std::exception_ptr error) {
    m_items.push_back({std::move(element), std::move(error), m_putCount++,
                       m_reporter != nullptr ? m_reporter->openStep() : 0});
    m_hasChanged = true;
}

Element StageBuffer::take(std::int64_t place) {
    StageItem item = std::move(m_items[place]);
    if (place != 0)
        m_items[place] = std::move(m_items.front());
    m_items.pop_front();
    ++m_dropped;
    m_hasChanged = true;
    if (item.error)
        std::rethrow_exception(item.error);
    return std::move(item.components);
}

void StageBuffer::report(int thread) {
    if (std::exchange(m_hasChanged, false))
        m_reporter->report(m_items, std::exchange(m_dropped, 0), thread);
}

} // namespace flowstep::data
