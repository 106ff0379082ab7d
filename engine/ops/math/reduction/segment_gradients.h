#pragma once

#include "engine/graph/gradient_context.h"

// The gradient rules of the ops that fold rows into segments.
namespace flowstep {

Gradients segmentSumGradient(GradientContext& g);
Gradients segmentMeanGradient(GradientContext& g);
Gradients segmentExtremeGradient(GradientContext& g);

Gradients unsortedSumGradient(GradientContext& g);
Gradients unsortedExtremeGradient(GradientContext& g);

Gradients sparseSegmentSumGradient(GradientContext& g);
/// For the mean and its variant with a root, which have an op each for the way back.
Gradients sparseSegmentMeanGradient(GradientContext& g);

} // namespace flowstep
