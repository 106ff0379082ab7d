#pragma once

#include "engine/ops/compose/math.h"

// Element-wise functions that are more than one op of their name. Build the rest with `b.op`.
namespace flowstep::library {

using compose::cast, compose::conj;

/// Clamps to what the dtype can hold before casting.
Output saturateCast(Builder& b, const Operand& x, DType dtype, const Name& name = {});

/// Python's `/`: integers are cast to a floating type first.
Output trueDivide(Builder& b, const Operand& x, const Operand& y, const Name& name = {});
/// `tf.div`: integers round down, and all else divides truly.
Output legacyDivide(Builder& b, const Operand& x, const Operand& y, const Name& name = {});
/// Python's `//`.
Output floorDivide(Builder& b, const Operand& x, const Operand& y, const Name& name = {});
Output logicalXor(Builder& b, const Operand& x, const Operand& y, const Name& name = {});

Output abs(Builder& b, const Operand& x, const Name& name = {});
Output round(Builder& b, const Operand& x, const Name& name = {});
Output logSigmoid(Builder& b, const Operand& x, const Name& name = {});
/// `terms` is a list of tensors of one shape.
Output addN(Builder& b, const Operand& terms, const Name& name = {});
/// The polynomial with a list of coefficients, the highest power's first.
Output polyval(Builder& b, const Operand& coefficients, const Operand& x, const Name& name = {});
/// Gives x, but only after checking that all of it is finite.
Output verifyFinite(Builder& b, const Operand& x, const std::string& message,
                    const Name& name = {});

Output complex(Builder& b, const Operand& real, const Operand& imag, const Name& name = {});
// These accept real tensors too.
Output realPart(Builder& b, const Operand& x, const Name& name = {});
Output imagPart(Builder& b, const Operand& x, const Name& name = {});
Output angle(Builder& b, const Operand& x, const Name& name = {});

} // namespace flowstep::library
