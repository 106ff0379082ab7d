#include "app/saved_recording.h"

#include "engine/recording/event_checks.h"
#include "engine/recording/trace_file.h"

namespace flowstep {

SavedRecording readRecording(const std::string& path, std::optional<StepNumber> step) {
    TraceReader reader(path);
    const auto structure = std::make_shared<Structure>();
    State state;
    const EventHandler apply = [&](const Event& event, std::string_view /*record*/) {
        checkEvent(event, state, *structure);
        structure->apply(event, state.events + 1);
        state.apply(event, *structure);
    };
    while (state.step != step && reader.readStep(apply)) {
    }
    require(!step || state.step == step, "'{}' ends at step {}.", path, state.step);
    return {Moment(structure, std::move(state), {}),
            reader.damage().empty() ? ""
                                    : reader.damage() + " It is read up to its last whole step."};
}

} // namespace flowstep
