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
    if (literal == nullptr || literal->value.rank() != 0 || literal->value.dtype() == DType::String)
        return {};
    return literal->value.toDouble();
}

/// The dtype that it has where nothing asks for another.
inline DType ownDType(const Operand& operand) {
    return operand.literal() != nullptr ? operand.literal()->naturalDType() : operand.tensorDType();
}

/// What stands left of one of Python's operators: a variable is read first, and a literal takes the
/// dtype of the other side.
inline Operand leftOperand(Builder& b, const Operand& operand) {
    if (const Literal* literal = operand.literal())
        return Literal{literal->value, Literal::Origin::Code};
    return b.tensor(operand);
}

/// `factor * x + shift` for each element, where Python would compute it and build no node.
inline Operand computed(const Literal& x, double factor, double shift) {
    Tensor result = x.value.cast(DType::Float64).clone();
    for (double& element : result.mutableValues<double>())
        element = factor * element + shift;
    return Literal{isFloating(x.value.dtype()) ? result.cast(x.value.dtype()) : result, x.origin};
}

/// Sums in float16 overflow and lose too much, so some functions work in float32 instead.
inline Output withoutHalfPrecision(Builder& b, Output x) {
    return x.dtype() == DType::Float16 ? cast(b, x, DType::Float32) : x;
}

/// Python's `%`.
inline Output floorMod(Builder& b, const Operand& x, const Operand& y) {
    return b.op("FloorMod", {x, y}, {}, "mod");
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
