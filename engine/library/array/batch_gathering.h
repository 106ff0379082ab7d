#pragma once

#include "engine/graph/builder.h"

// Picking from each entry of a batch by its own indices. The first `batchAxes` axes of `params` and
// `indices` go together.
namespace flowstep::library {

/// By default the batch has all axes of `indices` but the last, and `axis` is the next one.
Output batchGather(Builder& b, const Operand& params, const Operand& indices,
                   std::optional<int> batchAxes, std::optional<int> axis, const Name& name = {});
Output batchGatherNd(Builder& b, const Operand& params, const Operand& indices, int batchAxes,
                     const Name& name = {});

} // namespace flowstep::library
