#pragma once

#include "engine/protocol/diagnosis.h"

namespace flowstep {

class Runtime;

/// Follows a thread's wait to its root, and names the cause. The thread must wait.
Diagnosis diagnose(Runtime& runtime, ThreadId thread);

} // namespace flowstep
