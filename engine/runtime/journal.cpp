#include "engine/runtime/journal.h"

#include "engine/runtime/value_observer.h"

#include <absl/cleanup/cleanup.h>

#include <utility>

namespace flowstep {
namespace {

template <class... Kinds>
bool isOneOf(const Event& event) {
    return (std::holds_alternative<Kinds>(event) || ...);
}

/// For a variable that has no value yet, neither has this.
const Tensor& tensorOf(const Value& output) {
    return output.variable != nullptr ? output.variable->value() : output.tensor;
}

} // namespace

void Journal::record(const Event& event) {
    if (!isOn())
        return;
    spellOutBrief();
    const auto* started = std::get_if<event::ThreadStarted>(&event);
    const bool isBeginning = started != nullptr && started->thread == mainThreadId;
    m_hasNews |=
        !isBeginning &&
        !isOneOf<event::ThreadChanged, event::FileLoaded, event::ClockRead, event::ClockMoved,
                 event::CallDetailSwitched, event::Found, event::WeightsFound, event::CurveAdded,
                 event::PointAdded, event::HistogramAdded, event::ImageAdded>(event);
    m_isNotable |=
        isOneOf<event::VariableWritten, event::ItemEnqueued, event::ItemTaken, event::QueueClosed,
                event::WaitersChanged, event::StageChanged, event::Printed, event::FigureDrawn>(
            event);
    m_sink->record(event);
}

void Journal::recordOp(RunId run, NodeId node, event::OpState state, int iteration,
                       std::span<const Value> outputs) {
    if (briefSteps != nullptr && addToBrief(run, node, state, iteration, outputs))
        return;
    auto& change = std::get<event::OpChanged>(m_change);
    change.run = run;
    change.node = node;
    change.state = state;
    change.iteration = iteration;
    const absl::Cleanup release = [&] { change.outputs.clear(); };
    for (const Value& output : outputs)
        change.outputs.push_back(summarize(tensorOf(output)));
    record(m_change);
}

bool Journal::addToBrief(RunId run, NodeId node, event::OpState state, int iteration,
                         std::span<const Value> outputs) {
    using enum event::OpState;
    if (run != m_lastStep.run)
        return false;
    if (m_brief.isOpen())
        return state == Ready && m_brief.addReady(node, iteration);
    if (state != Done && state != Dead)
        return false;
    m_brief.begin(node, iteration, state == Dead);
    for (const Value& output : outputs) {
        if (!m_brief.addOutput(tensorOf(output))) {
            m_brief.drop();
            return false;
        }
    }
    return m_hasNews = true;
}

void Journal::spellOutBrief() {
    if (m_brief.isOpen())
        m_brief.spellOut(m_lastStep.run, [this](const Event& event) { m_sink->record(event); });
}

ValueSummary Journal::summarize(const Tensor& tensor) const {
    if (values != nullptr && isLarge(tensor))
        values->identify(tensor);
    return flowstep::summarize(tensor);
}

std::vector<ValueSummary> Journal::summarize(std::span<const Tensor> tensors) const {
    std::vector<ValueSummary> summaries;
    for (const Tensor& tensor : tensors)
        summaries.push_back(summarize(tensor));
    return summaries;
}

void Journal::endStep(const event::StepEnded& step) {
    if (!isOn())
        return;
    const bool isNotable = std::exchange(m_isNotable, false) || step.isNotable;
    m_hasNews = false;
    ++m_stepCount;
    if (const std::string_view brief = isNotable ? "" : m_brief.end(step, m_lastStep);
        !brief.empty()) {
        m_lastStep.clock = step.clock;
        return briefSteps->recordBrief(brief);
    }
    spellOutBrief();
    m_lastStep = step;
    m_lastStep.isNotable = isNotable;
    m_sink->record(m_lastStep);
}

} // namespace flowstep
