#include "app/saved_recording.h"

#include "engine/recording/event_checks.h"
#include "engine/recording/trace_file.h"

namespace flowstep {

SavedRecording readRecording(const std::string& path, ReadingGoal goal) {
    TraceReader reader(path);
    const auto structure = std::make_shared<Structure>();
    State state;
    std::map<Port, ValueSummary> liveOutputs;
    const auto goalRun = [&] {
        return state.mainRunCount == goal.run ? &state.threads[mainThreadId].run : nullptr;
    };
    const auto hasRunEnded = [&] { return goalRun() != nullptr && goalRun()->end; };
    const EventHandler apply = [&](const Event& event, std::string_view /*record*/) {
        // A run that needs no op ends within its line, and the next may begin in the same step.
        if (hasRunEnded() && !std::holds_alternative<event::StepEnded>(event))
            return;
        checkEvent(event, state, *structure);
        structure->apply(event, state.events + 1);
        state.apply(event, *structure);
        if (const auto* change = goalRun() ? std::get_if<event::OpChanged>(&event) : nullptr;
            change != nullptr && change->run == goalRun()->id)
            for (int index = 0; index < std::ssize(change->outputs); ++index)
                if (change->outputs[index].hasValue())
                    liveOutputs[{change->node, index}] = change->outputs[index];
    };
    while (state.step != goal.step && !hasRunEnded() && reader.readStep(apply)) {
    }
    require(!goal.step || state.step == goal.step, "'{}' ends at step {}.", path, state.step);
    require(!goal.run || goalRun() != nullptr, "In '{}' the main thread makes only {} run(s).",
            path, state.mainRunCount);
    return {Moment(structure, std::move(state), {}),
            reader.damage().empty() ? ""
                                    : reader.damage() + " It is read up to its last whole step.",
            reader.file(), std::move(liveOutputs)};
}

} // namespace flowstep
