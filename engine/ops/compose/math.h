#pragma once

#include "engine/graph/builder.h"

namespace flowstep::compose {

/// `tf.cast`: no op if x has that dtype already.
Output cast(Builder& b, const Operand& x, DType dtype, const Name& name = {});
/// No op if x is real.
Output conj(Builder& b, const Operand& x, const Name& name = {});

/// One axis or a vector of them; none stands for all.
using Axes = std::optional<Operand>;

/// `type` is that of the op: Sum, Mean, Prod, Max, Min, All or Any.
Output reduce(Builder& b, std::string_view type, const Operand& x, const Axes& axes = {},
              bool keepsDims = false, const Name& name = {});

Output reduceSum(Builder& b, const Operand& x, const Axes& axes = {}, bool keepsDims = false,
                 const Name& name = {});

struct MatrixUse {
    bool isTransposed = false;
    bool isAdjoint = false;
    bool isSparse = false; ///< It has many zeros. That chooses the op, and changes no value.
};

/// `tf.matmul`: of two matrices, or of batches of them.
Output matmul(Builder& b, const Operand& x, const Operand& y, MatrixUse xUse = {},
              MatrixUse yUse = {}, const Name& name = {});

} // namespace flowstep::compose
