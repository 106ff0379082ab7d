#pragma once

#include "engine/graph/gradient_context.h"

namespace flowstep::library {

struct GradientOptions {
    /// The gradient to start from at each y, if any. A null one stands for ones.
    Gradients seeds;
    /// Tensors to be taken for constants.
    Outputs stops;
    /// Whether an op's gradients wait for each other, so that no update overtakes one of them.
    bool isGated = false;
    bool fillsUnconnectedWithZeros = false;
};

/// `tf.gradients`: builds the gradient of the sum of `ys` for each of `xs`, or gives null where
/// there is none. For a variable, pass its handle.
Gradients gradients(Builder& b, const Outputs& ys, const Outputs& xs,
                    const GradientOptions& options = {}, const Name& name = {});

/// `tf.hessians`: for each x, the second derivatives, in the shape of x twice over.
Outputs hessians(Builder& b, const Outputs& ys, const Outputs& xs, const Name& name = {});

} // namespace flowstep::library
