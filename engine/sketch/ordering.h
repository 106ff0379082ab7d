#pragma once

#include "engine/sketch/sketch.h"

namespace flowstep::sketch {

/// Whether the edge takes a loop's value back to its start, which is the one cycle a graph may
/// have.
bool closesLoop(const Sketch& sketch, const Edge& edge);

/// Each block after those that it needs, with the blocks of a scope together where they can be, and
/// queue runners last. Those in a cycle, or behind one, are left out.
BlockIds buildingOrder(const Sketch& sketch);

/// Whether `block` needs `source`, or is it.
bool dependsOn(const Sketch& sketch, BlockId block, BlockId source);

} // namespace flowstep::sketch
