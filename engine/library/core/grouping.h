#pragma once

#include "engine/graph/builder.h"

namespace flowstep::library {

/// `tf.identity`.
Output identity(Builder& b, const Operand& input, const Name& name = {});
/// `tf.group`: a NoOp that waits for all of `ops`.
const Node& group(Builder& b, const Nodes& ops, const Name& name = {});
/// An Identity of `value` that waits for `dependencies`. A variable stays a variable.
Output withDependencies(Builder& b, const Nodes& dependencies, const Operand& value,
                        const Name& name = {});
/// `tf.tuple`: each tensor, once all of them and `controlInputs` are done. Null ones stay null.
Outputs tuple(Builder& b, const Outputs& tensors, const Nodes& controlInputs = {},
              const Name& name = {});

} // namespace flowstep::library
