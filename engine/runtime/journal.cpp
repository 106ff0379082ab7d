#include "engine/runtime/journal.h"

#include "engine/runtime/value_observer.h"

#include <utility>

namespace flowstep {
namespace {

template <class... Kinds>
bool isOneOf(const Event& event) {
    return (std::holds_alternative<Kinds>(event) || ...);
}

} // namespace

void Journal::record(const Event& event) {
    if (!isOn())
        return;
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

void Journal::endStep(event::StepEnded step) {
    if (!isOn())
        return;
    step.isNotable |= std::exchange(m_isNotable, false);
    m_hasNews = false;
    ++m_stepCount;
    m_sink->record(step);
}

} // namespace flowstep
