#pragma once

#include "engine/runtime/plan.h"

namespace flowstep::checks {

/// The calls of `tf.gradients` that a plan has ops of. They are told by the names that TensorFlow
/// gives those ops, so this works on an imported graph too.
class BackwardPasses {
public:
    struct Pass {
        std::string scope; ///< With a trailing slash.
        Outputs losses;    ///< Empty if the program has given the gradients to start from.
    };

    explicit BackwardPasses(const Plan& plan);

    bool isEmpty() const { return m_passes.empty(); }
    /// Null for an op of the forward pass.
    const Pass* passOf(const Node& node) const;
    /// The op that this one helps to differentiate, or null.
    const Node* forwardOpOf(const Node& node) const;

private:
    Output lossOf(const Node& seed) const;

    std::vector<Pass> m_passes;
};

} // namespace flowstep::checks
