#pragma once

#include "engine/sketch/assembly.h"

namespace flowstep::sketch {

inline constexpr double minimizeMomentum = 0.9;

/// Builds the ops that TensorFlow's function of that name builds. Its inputs must be finished.
Part buildCompound(const Assembly& assembly, const Block& block, Graph& graph);

} // namespace flowstep::sketch
