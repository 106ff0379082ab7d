#pragma once

#include "engine/graph/arithmetic.h"
#include "engine/ops/op_support.h"
#include "engine/tensor/dispatch.h"

#include <absl/functional/function_ref.h>

namespace flowstep::nn {

/// An input in the type that kernels compute in.
Tensor wideInput(const KernelContext& k, int index);
/// Sets an output from a result in the type that kernels compute in.
void setNarrowed(KernelContext& k, int index, const Tensor& result);

/// Calls `body(first, last)` on ranges that cover [0, count), on all cores if that pays. `cost` is
/// about how many numbers one index touches. The body must not throw.
void forRanges(std::int64_t count, std::int64_t cost,
               absl::FunctionRef<void(std::int64_t, std::int64_t)> body);

/// The shape rule of an op whose first two inputs and output all have one shape.
Shapes shapeOfBothInputs(const ShapeContext& c);

/// Whether the node's data_format puts the channels before the rows and columns.
bool hasChannelsFirst(const Node& node);
/// A batch of images in the node's data_format, as [batch, rows, columns, channels]; and back.
PartialShape toChannelsLast(const Node& node, const PartialShape& shape);
PartialShape toNodeFormat(const Node& node, const PartialShape& shape);
/// `wideInput` and `setNarrowed` for such a batch. Kernels only ever see the channels last.
Tensor imageInput(const KernelContext& k, int index);
void setImageOutput(KernelContext& k, const Tensor& images);

/// The node's own attributes, for a gradient op that takes the same ones.
Attrs settingsOf(const GradientContext& c);

} // namespace flowstep::nn
