#include "engine/library/nn/convolution.h"

#include "engine/library/nn/dilation.h"
#include "engine/library/nn/support.h"

namespace flowstep::library {
namespace {

Ints forEveryAxis(const Ints& values, bool hasChannelsFirst) {
    if (values.size() == 4)
        return values;
    if (values.size() != 1 && values.size() != 2)
        fail(ErrorCode::Value, "A setting for images needs 1, 2 or 4 numbers, not {}.",
             values.size());
    return hasChannelsFirst ? Ints{1, 1, values.front(), values.back()}
                            : Ints{1, values.front(), values.back(), 1};
}

Ints alongOneRow(Ints values) {
    if (values.size() != 1 && values.size() != 3)
        fail(ErrorCode::Value, "A setting for sequences needs 1 or 3 numbers, not {}.",
             values.size());
    values.insert(values.begin(), 1);
    return values;
}

int rowAxis(const SlidingWindow& sliding) {
    return sliding.hasChannelsFirst ? 2 : 1;
}

Output depthwiseStep(Builder& b, Output input, Output filters, const SlidingWindow& sliding,
                     const Name& name) {
    const Dilation dilation = prepareDilation(b, input.shape(), shapeOf(b, filters), sliding);
    return applyDilated(b, dilation, input, sliding,
                        [&](const Operand& x, const SlidingWindow& plain) {
                            return b.op("DepthwiseConv2dNative", {x, filters}, plain.attrs(), name);
                        });
}

/// Builds in the open scope, and names only the pooling op.
Output pool1d(Builder& b, const std::string& type, const Operand& input, const Ints& window,
              const SlidingWindow& sliding, const Name& name) {
    const Output pooled = pool2d(b, type, expandDims(b, input, rowAxis(sliding)),
                                 alongOneRow(window), sliding.overOneRow(), name);
    return squeeze(b, pooled, {rowAxis(sliding)});
}

} // namespace

Attrs SlidingWindow::attrs() const {
    Attrs settings{{"strides", forEveryAxis(strides, hasChannelsFirst)},
                   {"padding", padding},
                   {"data_format", hasChannelsFirst ? "NCHW" : "NHWC"}};
    if (const Ints rates = forEveryAxis(dilations, hasChannelsFirst); rates != Ints(4, 1))
        settings.set("dilations", rates);
    if (!explicitPaddings.empty())
        settings.set("explicit_paddings", explicitPaddings);
    return settings;
}

SlidingWindow SlidingWindow::overOneRow() const {
    return {alongOneRow(strides), padding, hasChannelsFirst, alongOneRow(dilations)};
}

Output conv1d(Builder& b, const Operand& input, const Operand& filters,
              const SlidingWindow& sliding, const Name& name) {
    const NameScope scope(b, name, "conv1d");
    const Output images = expandDims(b, input, rowAxis(sliding));
    const Output result =
        conv2d(b, images, expandDims(b, filters, 0), sliding.overOneRow(), scope.name());
    return squeeze(b, result, {rowAxis(sliding)});
}

Output conv2d(Builder& b, const Operand& input, const Operand& filters,
              const SlidingWindow& sliding, const Name& name) {
    return b.op("Conv2D", {input, filters}, sliding.attrs(), name);
}

Output conv2dTranspose(Builder& b, const Operand& input, const Operand& filters,
                       const Operand& outputShape, const SlidingWindow& sliding, const Name& name) {
    return b.op("Conv2DBackpropInput", {outputShape, filters, input}, sliding.attrs(),
                name.value_or("conv2d_transpose"));
}

Output depthwiseConv2d(Builder& b, const Operand& input, const Operand& filters,
                       const SlidingWindow& sliding, const Name& name) {
    const NameScope scope(b, name, "depthwise");
    const Output images = named(b, input, "tensor_in");
    return depthwiseStep(b, images, named(b, filters, "filter_in"), sliding, scope.name());
}

Output separableConv2d(Builder& b, const Operand& input, const Operand& depthwiseFilters,
                       const Operand& pointwiseFilters, const SlidingWindow& sliding,
                       const Name& name) {
    const NameScope scope(b, name, "separable_conv2d");
    const Output images = named(b, input, "tensor_in");
    const Output depthwise = named(b, depthwiseFilters, "depthwise_filter");
    const Output pointwise = named(b, pointwiseFilters, "pointwise_filter");
    if (!pointwise.shape().isCompatibleWith({1, 1, unknownSize, unknownSize}))
        fail(ErrorCode::Value, "Pointwise filters must be 1 by 1, not of shape {}.",
             pointwise.shape());
    return conv2d(b, depthwiseStep(b, images, depthwise, sliding, "depthwise"), pointwise,
                  {.padding = "VALID", .hasChannelsFirst = sliding.hasChannelsFirst}, scope.name());
}

Output pool2d(Builder& b, const std::string& type, const Operand& input, const Ints& window,
              const SlidingWindow& sliding, const Name& name) {
    Attrs settings = sliding.attrs();
    settings.set("ksize", forEveryAxis(window, sliding.hasChannelsFirst));
    return b.op(type, {input}, settings, name);
}

Output pool(Builder& b, const std::string& type, const Operand& input, const Ints& window,
            const SlidingWindow& sliding, const Name& name) {
    const NameScope scope(b, name, type == "MaxPool" ? "max_pool" : "avg_pool");
    const Output x = named(b, input, "input");
    const auto overAxes = window.size() == 1 ? pool1d : pool2d;
    return applyDilated(b, prepareDilation(b, x.shape(), {}, sliding), x, sliding,
                        [&](const Operand& blocks, const SlidingWindow& plain) {
                            return overAxes(b, type, blocks, window, plain, scope.name());
                        });
}

} // namespace flowstep::library
