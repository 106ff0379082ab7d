#pragma once

#include "engine/library/nn/convolution.h"
#include "engine/library/nn/types.h"

// TensorFlow 1.14 dilates a window by moving the pixels that it skips into the batch, sliding a
// plain window, and moving them back. Its depthwise and pooling kernels know no other way.
namespace flowstep::library {

/// What is built before there is an input, as when a layer is built.
struct Dilation {
    PartialShape inputShape;
    Output rates;
    std::optional<Output> margins; ///< What the padding SAME adds around each axis.
};

/// `sliding.dilations` has one number for each spatial axis, here and below. `windowShape` starts
/// with the window's size along each.
Dilation prepareDilation(Builder& b, const PartialShape& inputShape,
                         const MaybeOperand& windowShape, const SlidingWindow& sliding);

using SlidingOp = std::function<Output(const Operand& input, const SlidingWindow& undilated)>;

Output applyDilated(Builder& b, const Dilation& dilation, const Operand& input,
                    const SlidingWindow& sliding, const SlidingOp& op);

/// Over one or two axes.
Output dilatedConvolution(Builder& b, const Dilation& dilation, const Operand& input,
                          const Operand& filters, const SlidingWindow& sliding,
                          const Name& name = {});

} // namespace flowstep::library
