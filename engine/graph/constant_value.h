#pragma once

#include "engine/graph/node.h"

#include <optional>

// What can be told of a tensor's value without a session. The graph is never changed by it.
namespace flowstep {

/// The value of a Const, or of a small result of stateless ops on constants and known shapes.
std::optional<Tensor> constantValue(Output output);
/// The same for the few ops that TensorFlow's Python side looks through. Go by this wherever the
/// value decides which nodes are built, or whether building fails.
std::optional<Tensor> staticValue(Output output);

/// Reads a vector of sizes as a shape, even if only some are known, as in `[tf.shape(x)[0], 5]`.
PartialShape constantValueAsShape(Output output);

/// Reads -1 as an unknown size, and fails on other negative ones.
PartialShape shapeFromSizes(const Tensor& sizes);

} // namespace flowstep
