#pragma once

#include "engine/graph/gradient_context.h"

namespace flowstep::array {

/// Cuts the gradient of a concatenation into those of its parts. Sparse rows stay sparse.
Gradients concatGradients(const GradientContext& c, const Outputs& parts, Output axis);

} // namespace flowstep::array
