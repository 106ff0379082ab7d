#pragma once

#include "engine/ops/data/dataset.h"

namespace flowstep::data {

/// The elements that one pass over a stage holds. A recording shows them as a queue.
class StageBuffer {
public:
    /// With no stage, it is not shown.
    StageBuffer(IteratorState& iterator, const Node* stage, QueueLayout layout);
    ~StageBuffer();
    StageBuffer(const StageBuffer&) = delete;
    StageBuffer& operator=(const StageBuffer&) = delete;

    std::int64_t size() const { return std::ssize(m_items); }
    void put(Element element, std::exception_ptr error = nullptr);
    /// The first item moves into the gap. Throws an error that was put there.
    Element take(std::int64_t place = 0);
    void report(int thread);

private:
    IteratorState& m_iterator;
    std::unique_ptr<StageReporter> m_reporter;
    std::deque<StageItem> m_items;
    std::int64_t m_putCount = 0;
    std::int64_t m_dropped = 0; ///< Since the last report.
    bool m_hasChanged = false;
};

} // namespace flowstep::data
