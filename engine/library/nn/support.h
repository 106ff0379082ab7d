#pragma once

// What the files of this folder share. Where one of them builds a node and drops it, TensorFlow
// does too, and the seeds of later random ops count that node.
#include "engine/graph/arithmetic.h"
#include "engine/graph/graph.h"
#include "engine/library/array/generators.h"
#include "engine/library/array/joining.h"
#include "engine/library/array/reshaping.h"
#include "engine/library/array/slicing.h"
#include "engine/library/core/grouping.h"
#include "engine/library/math/elementwise.h"
#include "engine/library/math/reductions.h"

namespace flowstep::library {

/// A tensor of the operand's own dtype; a literal becomes a constant of that name.
inline Output named(Builder& b, const Operand& operand, const char* name) {
    return b.tensor(operand, DType::Invalid, name);
}

/// The number, if the program gave a plain one and not a tensor.
inline std::optional<double> plainNumber(const Operand& operand) {
    const Literal* literal = operand.literal();
    if (literal == nullptr || literal->value.rank() != 0)
        return {};
    return literal->value.toDouble();
}

/// `tf.shape(x)[axis]`.
inline Output sizeAlong(Builder& b, Output x, int axis) {
    return itemOf(b, shapeOf(b, x), axis);
}

/// Fails with ValueError unless the two could have one shape.
inline void requireSameShape(Output logits, Output labels) {
    if (!logits.shape().isCompatibleWith(labels.shape()))
        fail(ErrorCode::Value, "Predictions of shape {} and labels of shape {} are incompatible.",
             logits.shape(), labels.shape());
}

} // namespace flowstep::library
