#pragma once

#include "ui/layout/hierarchy.h"

namespace flowstep {

/// Regroups a model's boxes until they fit on a screen: loose ops into layers, layers between a
/// fork and its join into blocks, and blocks that are built alike into one. In a file, the scopes
/// that hold many layers give way to those.
void groupIntoLayers(Hierarchy& hierarchy, const Moment& moment, const GraphIndex& index);

} // namespace flowstep
