#pragma once

#include "engine/protocol/event.h"

namespace flowstep {

class ValueObserver;

/// Where the runtime reports what happens. Without a sink it is off, and callers that would spend
/// time on building an event ask `isOn` first.
class Journal {
public:
    explicit Journal(EventSink* sink) : m_sink(sink) {}

    bool isOn() const { return m_sink != nullptr; }
    /// For a process that was forked off, which must not speak for the program.
    void turnOff() {
        m_sink = nullptr;
        values = nullptr;
    }
    void record(const Event& event);

    /// What an event tells of a tensor. A large one is made known to `values` first.
    ValueSummary summarize(const Tensor& tensor) const;
    std::vector<ValueSummary> summarize(std::span<const Tensor> tensors) const;
    /// Whether anything has been recorded since the last step ended.
    bool hasNews() const { return m_hasNews; }
    /// The number of the step that is under way. It stays 1 while the journal is off.
    std::int64_t openStep() const { return m_stepCount + 1; }
    /// Works out `isNotable` from the step's events. A debugger may hold the program in this call.
    void endStep(event::StepEnded step);

    /// Without one, a recording has only the summaries.
    ValueObserver* values = nullptr;

private:
    EventSink* m_sink;
    std::int64_t m_stepCount = 0;
    bool m_hasNews = false;
    bool m_isNotable = false;
};

} // namespace flowstep
