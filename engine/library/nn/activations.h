#pragma once

#include "engine/library/core/random_seed.h"
#include "engine/library/nn/types.h"

namespace flowstep::library {

Output leakyRelu(Builder& b, const Operand& features, double alpha = 0.2, const Name& name = {});
/// The positive and the negative parts, side by side along `axis`.
Output crelu(Builder& b, const Operand& features, const Operand& axis = -1, const Name& name = {});
Output swish(Builder& b, const Operand& features, const Name& name = {});

Output biasAdd(Builder& b, const Operand& value, const Operand& bias, bool hasChannelsFirst = false,
               const Name& name = {});
Output xwPlusB(Builder& b, const Operand& x, const Operand& weights, const Operand& biases,
               const Name& name = {});
Output reluLayer(Builder& b, const Operand& x, const Operand& weights, const Operand& biases,
                 const Name& name = {});

Output softmax(Builder& b, const Operand& logits, const Operand& axis = -1, const Name& name = {});
Output logSoftmax(Builder& b, const Operand& logits, const Operand& axis = -1,
                  const Name& name = {});

/// Zeroes each element with probability `rate`, and scales the rest up. Along an axis where
/// `noiseShape` has a 1 all share their fate; an unknown size there is that of `x`.
Output dropout(Builder& b, const Operand& x, const Operand& rate,
               const MaybeOperand& noiseShape = {}, Seed seed = {}, const Name& name = {});
/// `1 - keepProbability`, which for a plain number builds nothing.
Operand dropRate(Builder& b, const Operand& keepProbability);

Output zeroFraction(Builder& b, const Operand& value, const Name& name = {});

} // namespace flowstep::library
