#pragma once

#include "engine/ops/compose/math.h"

namespace flowstep::library {

using compose::matmul, compose::MatrixUse;

/// Sums products over pairs of axes. The result has the other axes of `x`, then those of `y`.
Output tensordot(Builder& b, const Operand& x, const Operand& y, const Operand& xAxes,
                 const Operand& yAxes, const Name& name = {});
Output trace(Builder& b, const Operand& x, const Name& name = {});
/// As in "ij,jk->ik". Several inputs need known ranks.
Output einsum(Builder& b, const std::string& equation, const Operands& inputs,
              const Name& name = {});

} // namespace flowstep::library
