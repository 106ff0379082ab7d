#pragma once

#include "engine/graph/gradient_context.h"

// The gradient rules of the ops that invert, solve and decompose batches of real matrices.
namespace flowstep {

Gradients inverseGradient(GradientContext& g);
Gradients determinantGradient(GradientContext& g);
Gradients logDeterminantGradient(GradientContext& g);
Gradients solveGradient(GradientContext& g);
Gradients triangularSolveGradient(GradientContext& g);
Gradients choleskyGradient(GradientContext& g);
Gradients eigenGradient(GradientContext& g);
Gradients qrGradient(GradientContext& g);
Gradients svdGradient(GradientContext& g);

} // namespace flowstep
