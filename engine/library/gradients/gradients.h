#pragma once

#include "engine/graph/gradient_context.h"

#include <functional>

namespace flowstep::library {

/// A rule that a program has put in the place of an op's own, for the nodes of one type that were
/// built during some stretch.
struct GradientOverride {
    std::string opType;
    int firstNode = 0;
    int endNode = 0;
    /// Turns the gradients of the node's outputs into one for each input. If null, the rule is that
    /// of the op type `ruleOf`.
    std::function<Gradients(const Node*, const Gradients&)> rule;
    std::string ruleOf;
};

struct GradientOptions {
    /// The gradient to start from at each y, if any. A null one stands for ones.
    Gradients seeds;
    /// Tensors to be taken for constants.
    Outputs stops;
    /// Whether an op's gradients wait for each other, so that no update overtakes one of them.
    bool isGated = false;
    bool fillsUnconnectedWithZeros = false;
    /// Whether the terms of a gradient are added one by one, and not in a single op.
    bool sumsInPairs = false;
    /// The last one that covers a node counts.
    std::vector<GradientOverride> overrides;
};

/// `tf.gradients`: builds the gradient of the sum of `ys` for each of `xs`, or gives null where
/// there is none. For a variable, pass its handle.
Gradients gradients(Builder& b, const Outputs& ys, const Outputs& xs,
                    const GradientOptions& options = {}, const Name& name = {});

/// `tf.hessians`: for each x, the second derivatives, in the shape of x twice over.
Outputs hessians(Builder& b, const Outputs& ys, const Outputs& xs, const GradientOptions& options);

} // namespace flowstep::library
