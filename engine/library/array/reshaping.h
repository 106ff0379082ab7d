#pragma once

#include "engine/ops/compose/layout.h"

namespace flowstep::library {

using compose::expandDims, compose::matrixTranspose, compose::reshape, compose::squeeze,
    compose::transpose;

Output tile(Builder& b, const Operand& x, const Operand& multiples, const Name& name = {});

/// `paddings` has a pair of margins per axis. `mode` is CONSTANT, REFLECT or SYMMETRIC.
Output pad(Builder& b, const Operand& x, const Operand& paddings,
           const std::string& mode = "CONSTANT", const Operand& value = 0, const Name& name = {});

} // namespace flowstep::library
