#pragma once

#include "engine/recording/state.h"

namespace flowstep {

/// Fails with DataLoss unless all that the event names exists by now, and all its values are whole.
/// So whatever reads a recording can trust it, though a file may hold anything.
void checkEvent(const Event& event, const State& state, const Structure& structure);

} // namespace flowstep
