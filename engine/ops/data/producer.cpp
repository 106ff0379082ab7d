#include "engine/ops/data/producer.h"

#include "engine/ops/data/stage_buffer.h"

#include <utility>

namespace flowstep::data {
namespace {

class Producer final : public Puller {
public:
    Producer(Cursor input, IteratorState& iterator, const Node* stage, std::int64_t ahead)
        : m_iterator(iterator), m_ahead(ahead), m_input(std::move(input)),
          m_buffer(iterator, stage, {QueueKind::PrefetchBuffer, ahead}) {}

    Next giveTo(Puller& consumer) {
        if (m_hasEnded && m_buffer.size() == 0)
            return std::nullopt;
        if (m_thread == nullptr)
            m_thread = m_iterator.services.startThread([this] { work(); });
        const bool isEmpty = m_buffer.size() == 0;
        if (isEmpty)
            m_wakeConsumer = consumer.wait();
        if (!m_hasEnded && !m_awaitsInput && (isEmpty || m_ahead > 0))
            m_thread->wake();
        return isEmpty ? Next() : m_buffer.take();
    }

private:
    Next call(const FunctionCall& function) override {
        m_thread->begin(function);
        m_isWaiting = true;
        return std::nullopt;
    }

    Element results() override { return m_thread->takeResults(); }

    std::function<void()> wait() override {
        m_isWaiting = m_awaitsInput = true;
        m_thread->rest();
        return [this] {
            m_awaitsInput = false;
            m_thread->wake();
        };
    }

    void work() {
        m_isWaiting = false;
        try {
            if (Next element = m_input.next(*this))
                m_buffer.put(std::move(*element));
            else
                m_hasEnded = !m_isWaiting;
        } catch (const std::exception&) {
            m_buffer.put({}, std::current_exception());
        }
        if (!m_thread->isUnrecorded())
            m_iterator.reportStages(m_thread->id());
        if (m_isWaiting)
            return;
        if (const auto wake = std::exchange(m_wakeConsumer, nullptr))
            wake();
        if (m_hasEnded || m_buffer.size() >= m_ahead)
            m_thread->rest();
    }

    IteratorState& m_iterator;
    std::int64_t m_ahead;
    Cursor m_input;
    StageBuffer m_buffer;
    std::function<void()> m_wakeConsumer;
    bool m_awaitsInput = false; ///< From another producer.
    bool m_hasEnded = false;
    std::unique_ptr<DataThread> m_thread;
};

} // namespace

Cursor produced(Cursor input, IteratorState& iterator, const Node* stage, std::int64_t ahead) {
    const auto producer = std::make_shared<Producer>(std::move(input), iterator, stage, ahead);
    return Cursor([producer](Puller& consumer) { return producer->giveTo(consumer); });
}

} // namespace flowstep::data
