// What the keys for stepping mean at the step in view.
#pragma once

#include "ui/workspace/workspace.h"

namespace flowstep {

/// Of a function of the program, or of a box of the graph.
enum class Way : std::uint8_t { Over, Into, Out };

/// Whether a step may end at any thread, and not only at the one in view.
bool stepsAllThreads(const Workspace& workspace);

Move moveBy(const Workspace& workspace, Stride stride);
Move lineMove(const Workspace& workspace, Way way);
/// False in the outermost call of a thread.
bool canStepOutOfCall(const Workspace& workspace);
void stepByLayer(Workspace& workspace, Way way, bool goesBack);

} // namespace flowstep
