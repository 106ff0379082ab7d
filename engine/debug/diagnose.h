#pragma once

#include "engine/protocol/diagnosis.h"

namespace flowstep {

class Runtime;

/// Follows the main thread's wait to its root, and names the cause. The main thread must wait.
Diagnosis diagnose(Runtime& runtime);

} // namespace flowstep
