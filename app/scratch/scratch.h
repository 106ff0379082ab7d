#pragma once

namespace flowstep {

/// Names the folder, not yet made, that takes all that a process and its children write, if they
/// have loaded libflowstep-scratch.so. It keeps schedules apart, and is no guard against malice.
inline constexpr const char* scratchVariable = "FLOWSTEP_SCRATCH";

} // namespace flowstep
