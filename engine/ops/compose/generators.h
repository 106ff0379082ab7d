#pragma once

#include "engine/graph/builder.h"

// This folder has the functions of TensorFlow that both the library and the gradient rules of ops
// are made of. Each builds the nodes that TensorFlow builds.
namespace flowstep::compose {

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

/// `tf.range`. With no dtype, the widest of the three wins.
Output range(Builder& b, const Operand& start, const Operand& limit, const Operand& delta = 1,
             DType dtype = DType::Invalid, const Name& name = {});
/// Identity matrices. By default they are square, and there is one.
Output eye(Builder& b, const Operand& rows, const std::optional<Operand>& columns = {},
           const std::optional<Operand>& batchShape = {}, DType dtype = DType::Float32,
           const Name& name = {});

} // namespace flowstep::compose
