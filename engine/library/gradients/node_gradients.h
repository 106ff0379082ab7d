#pragma once

#include "engine/library/gradients/gradients.h"

namespace flowstep::library {

/// Whether gradients flow through tensors of this kind.
bool carriesGradient(Output tensor);

/// The gradient of a tensor that nothing on the way to the ys uses.
Output zerosInPlaceOf(Builder& b, Output tensor);

/// Takes the gradients of a node's outputs, some of them null, back to its inputs by the rule that
/// applies. The result has one for each input, of that input's dtype and static shape.
Gradients gradientsOfInputs(Builder& b, const Node& node, const Gradients& upstream,
                            const GradientOptions& options);

} // namespace flowstep::library
