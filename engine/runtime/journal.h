#pragma once

#include "engine/graph/kernel_context.h"
#include "engine/protocol/brief_step.h"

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
        briefSteps = nullptr;
        m_brief.drop();
    }
    void record(const Event& event);
    /// Records an OpChanged. Only an op that is done has outputs.
    void recordOp(RunId run, NodeId node, event::OpState state, int iteration,
                  std::span<const Value> outputs);

    /// What an event tells of a tensor. A large one is made known to `values` first.
    ValueSummary summarize(const Tensor& tensor) const;
    std::vector<ValueSummary> summarize(std::span<const Tensor> tensors) const;
    /// Whether anything has been recorded since the last step ended.
    bool hasNews() const { return m_hasNews; }
    /// The number of the step that is under way. It stays 1 while the journal is off.
    std::int64_t openStep() const { return m_stepCount + 1; }
    /// Works out `isNotable` from the step's events. A debugger may hold the program in this call.
    void endStep(const event::StepEnded& step);

    /// Without one, a recording has only the summaries.
    ValueObserver* values = nullptr;
    /// If there is one, it gets the steps that can be brief, in the place of the sink.
    BriefStepSink* briefSteps = nullptr;

private:
    bool addToBrief(RunId run, NodeId node, event::OpState state, int iteration,
                    std::span<const Value> outputs);
    void spellOutBrief();

    EventSink* m_sink;
    std::int64_t m_stepCount = 0;
    bool m_hasNews = false;
    bool m_isNotable = false;
    Event m_change = event::OpChanged(); ///< Reused, to spare each op an allocation.
    BriefStep m_brief;
    event::StepEnded m_lastStep;
};

} // namespace flowstep
