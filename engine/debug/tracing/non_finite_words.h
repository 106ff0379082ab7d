#pragma once

#include "engine/debug/tracing/non_finite_trace.h"
#include "engine/debug/tracing/python_names.h"
#include "engine/protocol/diagnosis.h"

namespace flowstep::checks {

/// Whether its path has an op of a backward pass.
bool reachesGradient(const NonFiniteOrigin& origin, const BackwardPasses& backward);

/// The parts of a finding that tell where a NaN or an infinity began: all but its code and `why`.
Finding describeOrigin(const NonFiniteOrigin& origin, const BackwardPasses& backward,
                       const PythonNames& names);

} // namespace flowstep::checks
