#pragma once

#include "engine/graph/builder.h"

namespace flowstep::library {

/// How a filter or pooling window moves. A list has one number for all spatial axes, one for each,
/// or one for every axis of the input.
struct SlidingWindow {
    Ints strides{1};
    std::string padding = "SAME";
    bool hasChannelsFirst = false;
    Ints dilations{1};
    Ints explicitPaddings; ///< For the padding "EXPLICIT": two numbers for every axis.

    /// The attributes of an op on images.
    Attrs attrs() const;
    /// The same for the images of height 1 that stand for sequences.
    SlidingWindow overOneRow() const;
};

Output conv1d(Builder& b, const Operand& input, const Operand& filters,
              const SlidingWindow& sliding, const Name& name = {});
Output conv2d(Builder& b, const Operand& input, const Operand& filters,
              const SlidingWindow& sliding, const Name& name = {});
Output conv2dTranspose(Builder& b, const Operand& input, const Operand& filters,
                       const Operand& outputShape, const SlidingWindow& sliding,
                       const Name& name = {});
// These two and `pool` need a dilation for each spatial axis.
Output depthwiseConv2d(Builder& b, const Operand& input, const Operand& filters,
                       const SlidingWindow& sliding, const Name& name = {});
Output separableConv2d(Builder& b, const Operand& input, const Operand& depthwiseFilters,
                       const Operand& pointwiseFilters, const SlidingWindow& sliding,
                       const Name& name = {});

// `type` is MaxPool or AvgPool.
Output pool2d(Builder& b, const std::string& type, const Operand& input, const Ints& window,
              const SlidingWindow& sliding, const Name& name = {});
/// Over as many axes as the window has.
Output pool(Builder& b, const std::string& type, const Operand& input, const Ints& window,
            const SlidingWindow& sliding, const Name& name = {});

} // namespace flowstep::library
