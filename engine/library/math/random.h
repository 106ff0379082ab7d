#pragma once

#include "engine/library/core/random_seed.h"

namespace flowstep::library {

// `shape` is a literal, a tensor, or a list that mixes the two.
Output randomUniform(Builder& b, const Operand& shape, const Operand& low, const Operand& high,
                     DType dtype, Seed seed = {}, const Name& name = {});
Output randomNormal(Builder& b, const Operand& shape, const Operand& mean, const Operand& stddev,
                    DType dtype, Seed seed = {}, const Name& name = {});
/// Draws again where a value lies over two standard deviations from the mean.
Output truncatedNormal(Builder& b, const Operand& shape, const Operand& mean, const Operand& stddev,
                       DType dtype, Seed seed = {}, const Name& name = {});
/// `beta` is the inverse of the scale.
Output randomGamma(Builder& b, const Operand& shape, const Operand& alpha, const Operand& beta,
                   DType dtype, Seed seed = {}, const Name& name = {});
Output randomPoisson(Builder& b, const Operand& shape, const Operand& rate, DType dtype,
                     Seed seed = {}, const Name& name = {});

Output randomShuffle(Builder& b, const Operand& x, Seed seed = {}, const Name& name = {});
/// Draws `count` classes for each row of `logits`.
Output multinomial(Builder& b, const Operand& logits, const Operand& count,
                   DType dtype = DType::Int64, Seed seed = {}, const Name& name = {});

} // namespace flowstep::library
