#pragma once

#include "engine/graph/builder.h"

namespace flowstep::library {

struct MatrixUse {
    bool isTransposed = false;
    bool isAdjoint = false;
};

/// `tf.matmul`: of two matrices, or of batches of them.
Output matmul(Builder& b, const Operand& x, const Operand& y, MatrixUse xUse = {},
              MatrixUse yUse = {}, const Name& name = {});
/// Sums products over pairs of axes. The result has the other axes of `x`, then those of `y`.
Output tensordot(Builder& b, const Operand& x, const Operand& y, const Ints& xAxes,
                 const Ints& yAxes, const Name& name = {});
Output trace(Builder& b, const Operand& x, const Name& name = {});
/// As in "ij,jk->ik". The inputs need a known rank.
Output einsum(Builder& b, const std::string& equation, const Operands& inputs,
              const Name& name = {});

} // namespace flowstep::library
