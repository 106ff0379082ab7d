#pragma once

#include "engine/protocol/build_events.h"
#include "engine/protocol/curve_events.h"
#include "engine/protocol/program_events.h"
#include "engine/protocol/run_events.h"

#include <variant>

namespace flowstep {

/// All that can happen in a run, and that a recording stores. The order of this list means nothing.
/// Each kind has a `tag`, which stands for it in saved recordings and so never changes. A new kind
/// takes the number after the highest that an event, a reply, `SavedRehearsal` or `BriefStep` has.
using Event = std::variant<
    event::FileLoaded, event::OpExplained, event::NodeAdded, event::NodeRewired, event::ShapeSet,
    event::NameBound, event::ScopeEntered, event::ReuseTurnedOn, event::ControlBlockEntered,
    event::VariableCreated, event::VariableReused, event::RunnerCreated, event::SessionOpened,
    event::SessionClosed, event::PlanMade, event::RunBegan, event::RunEnded, event::OpChanged,
    event::VariableWritten, event::QueueOpened, event::ItemEnqueued, event::ItemTaken,
    event::ItemsReleased, event::QueueClosed, event::WaitersChanged, event::ThreadStarted,
    event::ThreadChanged, event::CoordinatorChanged, event::Printed, event::FigureDrawn,
    event::StepEnded, event::Stopped, event::Diagnosed, event::ProgramEnded, event::Collected,
    event::GraphOpening, event::GraphOpened, event::Remarked, event::Started, event::Chosen,
    event::ScheduleSet, event::ClockRead, event::ClockMoved, event::Found, event::WeightsFound,
    event::ValuesThinned, event::CurveAdded, event::PointAdded, event::HistogramAdded,
    event::ImageAdded, event::StageChanged, event::CallDetailSwitched, event::ThreadFailed>;

class EventSink {
public:
    virtual ~EventSink() = default;
    virtual void record(const Event& event) = 0;
};

} // namespace flowstep
