#pragma once

#include "engine/protocol/rehearsal.h"
#include "engine/recording/state.h"

namespace flowstep {

/// Fails with DataLoss unless all that the event names exists by now, and all its values are whole.
/// So whatever reads a recording can trust it, though a file may hold anything.
void checkEvent(const Event& event, const State& state, const Structure& structure);
/// The same for a rehearsal, whose bookmarks may name any step.
void checkRehearsal(const SavedRehearsal& rehearsal);

} // namespace flowstep
