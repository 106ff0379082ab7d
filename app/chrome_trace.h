#pragma once

#include "engine/runtime/profiler.h"

#include <string>

namespace flowstep {

class Runtime;

/// So many of the latest firings make a trace that a viewer still opens quickly.
inline constexpr std::size_t firingsInTrace = 200'000;

/// In the JSON format of Chrome's tracing, which Perfetto opens. Each thread is a track.
std::string chromeTraceOf(const Profiler& profiler, Runtime& runtime);

} // namespace flowstep
