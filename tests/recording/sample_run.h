#pragma once

#include "engine/protocol/wire.h"

// What the kept files in `files` hold. Do not add to it: those files are never written again.
namespace flowstep {

/// A run with every kind of event that version 1 had. Each field differs from its default
/// somewhere, and also from the other fields of its type, so that two that are swapped show.
std::vector<Event> sampleRun();
SavedRehearsal sampleRehearsal();

} // namespace flowstep
