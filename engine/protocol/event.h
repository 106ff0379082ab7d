#pragma once

#include "engine/protocol/build_events.h"
#include "engine/protocol/program_events.h"
#include "engine/protocol/rehearsal_event.h"
#include "engine/protocol/run_events.h"

#include <variant>

namespace flowstep {

/// The position in this list is the event's tag on the wire and in saved recordings, so new kinds
/// go at the end. Any other change to an event needs a new version of the format; see trace_file.h.
using Event = std::variant<
    event::FileLoaded, event::OpExplained, event::NodeAdded, event::NodeRewired, event::ShapeSet,
    event::NameBound, event::ScopeEntered, event::ReuseTurnedOn, event::ControlBlockEntered,
    event::VariableCreated, event::VariableReused, event::RunnerCreated, event::SessionOpened,
    event::SessionClosed, event::PlanMade, event::RunBegan, event::RunEnded, event::OpChanged,
    event::VariableWritten, event::QueueOpened, event::ItemEnqueued, event::ItemTaken,
    event::ItemsReleased, event::QueueClosed, event::WaitersChanged, event::ThreadStarted,
    event::ThreadChanged, event::CoordinatorChanged, event::Printed, event::FigureDrawn,
    event::StepEnded, event::Stopped, event::Diagnosed, event::ProgramEnded, event::Collected,
    event::GraphOpening, event::GraphOpened, event::GraphSaved, event::Remarked, event::Started,
    event::Chosen, event::ValueSent, event::ScheduleSet, event::ClockRead, event::Found,
    event::Rehearsed>;

class EventSink {
public:
    virtual ~EventSink() = default;
    virtual void record(const Event& event) = 0;
};

} // namespace flowstep
