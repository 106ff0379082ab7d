#pragma once

#include "engine/ops/compose/generators.h"
#include "engine/ops/compose/math.h"

namespace flowstep::library {

using compose::Axes, compose::range, compose::reduce, compose::reduceSum;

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

struct BincountOptions {
    std::optional<Operand> weights;
    std::optional<Operand> minLength;
    std::optional<Operand> maxLength;
    DType dtype = DType::Int32; ///< Of the result, where there are no weights.
};

/// Counts how often each whole number occurs, or adds up its weights.
Output bincount(Builder& b, const Operand& numbers, const BincountOptions& options);
Output unsortedSegmentMean(Builder& b, const Operand& data, const Operand& ids,
                           const Operand& count, const Name& name = {});

} // namespace flowstep::library
