#pragma once

#include "engine/graph/gradient_context.h"

// The way back through a cond. A tensor's gradient is alive exactly when the tensor is, so a Merge
// turns into a Switch and a Switch into a Merge. Unlike an op's own rule, these keep rows sparse.
namespace flowstep::library {

/// Whether the node joins the two branches of a `cond`.
bool joinsBranches(const Node& node);
Gradients gradientsOfBranches(Builder& b, const Node& merge, const Gradient& upstream);
/// Whether the node is a Switch by which an outer value enters a branch.
bool isBranchGateway(const Node& node);
/// For the unused output of such a Switch: zeros that are alive just when that output is.
Output zerosOfOtherBranch(Builder& b, Output unused);
/// `upstream` has a gradient for each side.
Gradient gradientBeforeSwitch(Builder& b, const Node& gateway, Gradients upstream);

} // namespace flowstep::library
