#pragma once

#include "ui/layout/hierarchy.h"

namespace flowstep {

/// Thins out each scope that has too many children to read or to lay out quickly. Its upkeep goes
/// into one group, numbered siblings into families, and what is left into pages.
void groupCrowdedScopes(Hierarchy& hierarchy, const Moment& moment, const GraphIndex& index);

} // namespace flowstep
