#pragma once

#include "ui/layout/hierarchy.h"

namespace flowstep {

/// Takes all that is not the model out of its scopes, into a box for each part. The input pipeline
/// of a file gets one too, while that of a program stays, as its queues are there to be watched.
void setMachineryAside(Hierarchy& hierarchy, const Moment& moment);

/// Puts each weight that lies elsewhere beside the first op that applies it. The parents and the
/// leaves must be known.
void moveWeightsToTheirLayers(Hierarchy& hierarchy, const GraphIndex& index);

} // namespace flowstep
