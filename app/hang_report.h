#pragma once

#include "engine/protocol/build_events.h"
#include "engine/protocol/diagnosis.h"

namespace flowstep {

/// The cause, each wait on the way to it with its source lines, and the fix, for a terminal.
std::string hangReport(const Diagnosis& diagnosis, const std::vector<event::FileLoaded>& files);

} // namespace flowstep
