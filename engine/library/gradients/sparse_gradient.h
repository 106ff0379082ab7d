#pragma once

#include "engine/graph/gradient_context.h"

// A sparse Gradient is what a program knows as `tf.IndexedSlices`.
namespace flowstep::library {

Output toDense(Builder& b, const Gradient& gradient, const Name& name = {});
/// A dense gradient becomes the list of all its rows.
Gradient toSparse(Builder& b, const Gradient& gradient);
/// Makes all sparse, with indices of one dtype.
Gradients toSparseAlike(Builder& b, Gradients gradients);
/// Sums the rows that have the same index.
Gradient withoutRepeats(Builder& b, const Gradient& sparse);
/// Sparse if any term is, and null if there is none.
Gradient sumOf(Builder& b, const Gradients& terms);
/// The same gradients, each once all are computed. Null ones stay null.
Gradients gated(Builder& b, Gradients gradients);

/// The dtype and shape of a tensor, or of the variable if it is a variable's handle.
OutputType valueTypeOf(Output x);
/// Zeros in the form of a gradient for `x`.
Output zeroGradient(Builder& b, Output x);

} // namespace flowstep::library
