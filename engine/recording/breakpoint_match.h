#pragma once

#include "engine/protocol/breakpoint.h"
#include "engine/recording/state.h"

namespace flowstep {

/// Whether an event hits a breakpoint, however often it was hit before. The state must have seen
/// the event. The worker asks about live events, and the window about recorded ones.
bool hits(const Event& event, const Breakpoint& breakpoint, const State& state,
          const Structure& structure);

bool isOnLine(const Breakpoint& breakpoint, SourceLine line, const Structure& structure);

} // namespace flowstep
