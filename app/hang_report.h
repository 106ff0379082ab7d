#pragma once

#include "engine/protocol/diagnosis.h"

namespace flowstep {

class Runtime;

/// Prints the cause, each wait on the way to it with its source lines, and the fix. If the hang is
/// certain, this ends the process.
void reportHang(const Diagnosis& diagnosis, const Runtime& runtime);

} // namespace flowstep
