#pragma once

#include "engine/graph/gradient_context.h"

// A sparse Gradient is what a program knows as `tf.IndexedSlices`.
namespace flowstep::library {

Output toDense(Builder& b, const Gradient& gradient, const Name& name = {});
/// A dense gradient becomes the list of all its rows.
/// With `optimize` a known shape is a constant, which is alive even where the gradient is dead.
Gradient toSparse(Builder& b, const Gradient& gradient, bool optimize = true);
/// Makes all sparse, with indices of one dtype.
Gradients toSparseAlike(Builder& b, Gradients gradients, bool optimize = true);
/// Sums the rows that have the same index.
Gradient withoutRepeats(Builder& b, const Gradient& sparse);
/// Sparse if any term is, and null if there is none.
Gradient sumOf(Builder& b, const Gradients& terms);
/// The same gradients, each once all are computed. Null ones stay null.
Gradients gated(Builder& b, Gradients gradients);

/// The dtype and shape of a tensor, or of the variable if it is a variable's handle.
OutputType valueTypeOf(Output x);
/// An op that gives the shape of a tensor, or of the variable if it is a variable's handle.
Output shapeAtRunTime(Builder& b, Output x);
/// Zeros in the form of a gradient for `x`, which go by that op.
Output zerosOfUnknownShape(Builder& b, Output x);
/// A constant of zeros, for a shape that is fully known.
Output zerosOfKnownShape(Builder& b, const OutputType& type, const Name& name = {});

} // namespace flowstep::library
