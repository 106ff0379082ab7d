#pragma once

#include "engine/graph/builder.h"

#include <functional>

namespace flowstep::library {

/// `tf.cond`. Both functions are called at once, and the ops that each builds run only on its side.
/// They must give equally many tensors, of the same dtypes.
Outputs cond(Builder& b, const Operand& predicate, const std::function<Outputs()>& whenTrue,
             const std::function<Outputs()>& whenFalse, const Name& name = {});

/// Within a branch, a tensor that stands for `op` among the results.
Output branchResultFor(Builder& b, const Node& op);

} // namespace flowstep::library
