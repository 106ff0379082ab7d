#pragma once

#include "engine/graph/arithmetic.h"
#include "engine/ops/compose/generators.h"
#include "engine/ops/compose/layout.h"
#include "engine/ops/compose/math.h"
#include "engine/ops/compose/slicing.h"
#include "engine/ops/math/elementwise.h"

namespace flowstep::nn {

/// The shape rule of an op whose first two inputs and output all have one shape.
Shapes shapeOfBothInputs(const ShapeContext& c);

/// Whether the node's data_format puts the channels before the rows and columns.
bool hasChannelsFirst(const Node& node);
/// A batch of images in the node's data_format, as [batch, rows, columns, channels]; and back.
PartialShape toChannelsLast(const Node& node, const PartialShape& shape);
PartialShape toNodeFormat(const Node& node, const PartialShape& shape);
/// `widenedInput` and `setNarrowed` for such a batch. Kernels only ever see the channels last.
Tensor imageInput(const KernelContext& k, int index);
void setImageOutput(KernelContext& k, const Tensor& images);

/// The gradient of an input that the op is flat in.
Output flatGradient(GradientContext& c, int input);
/// The node's own attributes, for a gradient op that takes the same ones.
Attrs settingsOf(const GradientContext& c);

} // namespace flowstep::nn
