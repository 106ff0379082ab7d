#include "app/saved_recording.h"

#include "engine/protocol/wire.h"
#include "engine/recording/event_checks.h"
#include "engine/recording/trace_file.h"

namespace flowstep {

SavedRecording readRecording(const std::string& path, std::optional<StepNumber> step) {
    TraceReader reader(path);
    const auto structure = std::make_shared<Structure>();
    State state;
    for (std::string_view block; state.step != step && !(block = reader.next()).empty();) {
        while (const std::optional<Event> event = takeEvent(block)) {
            checkEvent(*event, state, *structure);
            structure->apply(*event, state.events + 1);
            state.apply(*event, *structure);
        }
    }
    require(!step || state.step == step, "'{}' ends at step {}.", path, state.step);
    return {Moment(structure, std::move(state), {}),
            reader.damage().empty() ? ""
                                    : reader.damage() + " It is read up to its last whole step."};
}

} // namespace flowstep
