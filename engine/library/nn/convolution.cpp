#include "engine/library/nn/convolution.h"

#include "engine/library/nn/support.h"

#include <algorithm>

namespace flowstep::library {
namespace {

Ints forEveryAxis(const Ints& values, bool hasChannelsFirst) {
    if (values.size() != 1 && values.size() != 2)
        return values;
    return hasChannelsFirst ? Ints{1, 1, values.front(), values.back()}
                            : Ints{1, values.front(), values.back(), 1};
}

Ints alongOneRow(const Ints& values, bool hasChannelsFirst) {
    if (values.size() != 1 && values.size() != 3)
        fail(ErrorCode::Value, "A setting for sequences needs 1 or 3 numbers, not {}.",
             values.size());
    return {1, values.size() == 1 ? values[0] : values[hasChannelsFirst ? 2 : 1]};
}

int rowAxis(const Sliding& sliding) {
    return sliding.hasChannelsFirst ? 2 : 1;
}

Output depthwiseStep(Builder& b, const Operand& input, Output filters, const Sliding& sliding,
                     const Name& name) {
    shapeOf(b, filters);
    named(b, sliding.dilations, "dilation_rate");
    return b.op("DepthwiseConv2dNative", {input, filters}, sliding.attrs(), name);
}

[[noreturn]] void failOnVolumes() {
    fail(ErrorCode::NotImplemented,
         "Flowstep convolves and pools over one or two axes, and not over volumes.");
}

} // namespace

Attrs Sliding::attrs() const {
    Attrs settings{{"strides", forEveryAxis(strides, hasChannelsFirst)},
                   {"padding", padding},
                   {"data_format", hasChannelsFirst ? "NCHW" : "NHWC"}};
    if (std::ranges::any_of(dilations, [](std::int64_t rate) { return rate != 1; }))
        settings.set("dilations", forEveryAxis(dilations, hasChannelsFirst));
    if (!explicitPaddings.empty())
        settings.set("explicit_paddings", explicitPaddings);
    return settings;
}

Sliding Sliding::overOneRow() const {
    return {alongOneRow(strides, hasChannelsFirst), padding, hasChannelsFirst,
            alongOneRow(dilations, hasChannelsFirst)};
}

Output conv1d(Builder& b, const Operand& input, const Operand& filters, const Sliding& sliding,
              const Name& name) {
    const NameScope scope(b, name, "conv1d");
    const Output images = expandDims(b, input, rowAxis(sliding));
    const Output result =
        conv2d(b, images, expandDims(b, filters, 0), sliding.overOneRow(), scope.name());
    return squeeze(b, result, {rowAxis(sliding)});
}

Output conv2d(Builder& b, const Operand& input, const Operand& filters, const Sliding& sliding,
              const Name& name) {
    return b.op("Conv2D", {input, filters}, sliding.attrs(), name);
}

Output convolution(Builder& b, const Operand& input, const Operand& filters, const Sliding& sliding,
                   const Name& name) {
    const NameScope scope(b, name, "convolution");
    const Output x = named(b, input, "input");
    const Output kernel = named(b, filters, "filter");
    const int rank = std::max(x.shape().rank(), kernel.shape().rank());
    if (rank > 4)
        failOnVolumes();
    return (rank == 3 ? conv1d : conv2d)(b, x, kernel, sliding, scope.name());
}

Output conv2dTranspose(Builder& b, const Operand& input, const Operand& filters,
                       const Operand& outputShape, const Sliding& sliding, const Name& name) {
    return b.op("Conv2DBackpropInput", {outputShape, filters, input}, sliding.attrs(),
                name.value_or("conv2d_transpose"));
}

Output depthwiseConv2d(Builder& b, const Operand& input, const Operand& filters,
                       const Sliding& sliding, const Name& name) {
    const NameScope scope(b, name, "depthwise");
    const Output images = named(b, input, "tensor_in");
    return depthwiseStep(b, images, named(b, filters, "filter_in"), sliding, scope.name());
}

Output separableConv2d(Builder& b, const Operand& input, const Operand& depthwiseFilters,
                       const Operand& pointwiseFilters, const Sliding& sliding, const Name& name) {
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
              const Sliding& sliding, const Name& name) {
    Attrs settings = sliding.attrs();
    if (settings.find("dilations") != nullptr)
        fail(ErrorCode::NotImplemented, "Flowstep has no dilated pooling.");
    settings.set("ksize", forEveryAxis(window, sliding.hasChannelsFirst));
    return b.op(type, {input}, settings, name);
}

Output pool1d(Builder& b, const std::string& type, const Operand& input, const Ints& window,
              const Sliding& sliding, const Name& name) {
    const Output pooled =
        pool2d(b, type, expandDims(b, input, rowAxis(sliding)),
               alongOneRow(window, sliding.hasChannelsFirst), sliding.overOneRow(), name);
    return squeeze(b, pooled, {rowAxis(sliding)});
}

Output pool(Builder& b, const std::string& type, const Operand& input, const Ints& window,
            const Sliding& sliding, const Name& name) {
    if (window.size() > 2)
        failOnVolumes();
    const NameScope scope(b, name, type == "MaxPool" ? "max_pool" : "avg_pool");
    const Output x = named(b, input, "input");
    named(b, sliding.dilations, "dilation_rate");
    return (window.size() == 1 ? pool1d : pool2d)(b, type, x, window, sliding, scope.name());
}

} // namespace flowstep::library
