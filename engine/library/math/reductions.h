#pragma once

#include "engine/graph/builder.h"

namespace flowstep::library {

/// One axis or a vector of them; none stands for all.
using Axes = std::optional<Operand>;

/// `type` is that of the op: Sum, Mean, Prod, Max, Min, All or Any.
Output reduce(Builder& b, std::string_view type, const Operand& x, const Axes& axes = {},
              bool keepsDims = false, const Name& name = {});

Output reduceSum(Builder& b, const Operand& x, const Axes& axes = {}, bool keepsDims = false,
                 const Name& name = {});
Output reduceMean(Builder& b, const Operand& x, const Axes& axes = {}, bool keepsDims = false,
                  const Name& name = {});
Output reduceLogSumExp(Builder& b, const Operand& x, const Axes& axes = {}, bool keepsDims = false,
                       const Name& name = {});
Output reduceVariance(Builder& b, const Operand& x, const Axes& axes = {}, bool keepsDims = false,
                      const Name& name = {});
Output reduceStd(Builder& b, const Operand& x, const Axes& axes = {}, bool keepsDims = false,
                 const Name& name = {});
Output countNonzero(Builder& b, const Operand& x, const Axes& axes = {}, bool keepsDims = false,
                    DType dtype = DType::Int64, const Name& name = {});

/// `tf.range`. With no dtype, the widest of the three wins.
Output range(Builder& b, const Operand& start, const Operand& limit, const Operand& delta = 1,
             DType dtype = DType::Invalid, const Name& name = {});

} // namespace flowstep::library
