#pragma once

#include "engine/graph/builder.h"

namespace flowstep::library {

// `shape` is a literal, a tensor, or a list that mixes the two.
Output zeros(Builder& b, const Operand& shape, DType dtype, const Name& name = {});
Output ones(Builder& b, const Operand& shape, DType dtype, const Name& name = {});

// Invalid stands for the dtype of `x`. With `optimize`, a known shape runs nothing upstream.
Output zerosLike(Builder& b, const Operand& x, DType dtype = DType::Invalid, const Name& name = {},
                 bool optimize = true);
Output onesLike(Builder& b, const Operand& x, DType dtype = DType::Invalid, const Name& name = {},
                bool optimize = true);

// `tf.shape`, `tf.size` and `tf.rank`: constants where the static shape tells the answer.
Output shapeOf(Builder& b, const Operand& x, DType dtype = DType::Int32, const Name& name = {});
Output sizeOf(Builder& b, const Operand& x, DType dtype = DType::Int32, const Name& name = {});
Output rankOf(Builder& b, const Operand& x, const Name& name = {});

} // namespace flowstep::library
