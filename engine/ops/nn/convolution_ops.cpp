#include "engine/graph/signature.h"
#include "engine/ops/array/strided_view.h"
#include "engine/ops/nn/convolution.h"
#include "engine/ops/nn/kernel_support.h"
#include "engine/ops/nn/nn_ops.h"

namespace flowstep {
namespace {

using namespace nn;
using Part = ConvolutionPart;

/// Below this many multiplications, plain loops are done before oneDNN has started.
constexpr double minOneDnnWork = 50'000;
constexpr std::int64_t fewChannels = 4;

bool isDepthwise(const Node& node) {
    return node.type().starts_with("Depthwise");
}

/// TensorFlow 1.14 builds a convolution whose filter sees only a group of the channels, but cannot
/// run it on a CPU.
void checkChannels(const ShapeContext& c, std::int64_t channels, const PartialShape& filter) {
    const std::int64_t seen = filter.dim(2);
    if (channels == unknownSize || seen == unknownSize || channels == seen)
        return;
    const bool isGrouped = !isDepthwise(c.node()) && seen > 0 && channels % seen == 0;
    if (isGrouped && c.node().op->isLater)
        require(filter.dim(3) == unknownSize || filter.dim(3) % (channels / seen) == 0,
                "{} filters cannot be shared out among {} groups.", filter.dim(3), channels / seen);
    else if (!isGrouped || c.isRunning())
        fail(isGrouped ? ErrorCode::Unimplemented : ErrorCode::InvalidArgument,
             "The images have {} channel(s), but the filter of shape {} is made for {}.", channels,
             filter, seen);
}

void checkSteps(const Node& node) {
    for (const char* attribute : {"strides", "dilations"}) {
        const AxisSettings steps(node, attribute);
        require(steps.batch == 1 && steps.channels == 1,
                "{} must be 1 for the batch and the channels.", attribute);
    }
    const AxisSettings strides(node, "strides");
    require(!isDepthwise(node) || strides.rows == strides.columns,
            "A depthwise convolution needs the same stride for rows and columns.");
}

Convolution convolutionOf(const ShapeContext& c, const PartialShape& input,
                          const PartialShape& anyFilter) {
    const PartialShape filter = anyFilter.withRank(4);
    Window window(c, toChannelsLast(c.node(), input), filter.dim(0), filter.dim(1));
    checkChannels(c, window.channels, filter);
    if (window.channels == unknownSize)
        window.channels = filter.dim(2);
    return {window, filter.dim(3), isDepthwise(c.node())};
}

PartialShape outputShape(const Node& node, const Convolution& convolution) {
    return toNodeFormat(node, convolution.window.outputShape(convolution.outputChannels()));
}

/// Inputs 0 and 1 of every op here are the input and the filter, or the sizes of the wanted one.
PartialShape shapeOfPart(const ShapeContext& c, Part part, Part wanted) {
    const int index = static_cast<int>(part);
    return (part == wanted ? c.valueAsShape(index) : c.input(index)).withRank(4);
}

Convolution convolutionOf(const ShapeContext& c, Part wanted) {
    return convolutionOf(c, shapeOfPart(c, Part::Input, wanted),
                         shapeOfPart(c, Part::Filter, wanted));
}

template <Part wanted>
Shapes convolutionShape(const ShapeContext& c) {
    if (wanted == Part::Output)
        return {outputShape(c.node(), convolutionOf(c, wanted))};
    // As in TensorFlow, sizes that do not suit the other inputs show only in a run.
    if (c.isRunning()) {
        const PartialShape expected = outputShape(c.node(), convolutionOf(c, wanted));
        require(expected.isCompatibleWith(c.input(2)),
                "Convolving {} with these settings gives {}, but the op was handed {}.",
                shapeOfPart(c, Part::Input, wanted), expected, c.input(2));
    }
    return {shapeOfPart(c, wanted, wanted)};
}

/// Adds the products of one input value and its row of the filter to the wanted part.
template <class T>
void addProducts(Part wanted, T& input, T* filter, T* output, std::int64_t count) {
    if (wanted == Part::Input) {
        for (std::int64_t i = 0; i < count; ++i)
            input += filter[i] * output[i];
        return;
    }
    T* target = wanted == Part::Output ? output : filter;
    const T* other = wanted == Part::Output ? filter : output;
    const T factor = input;
#pragma omp simd
    for (std::int64_t i = 0; i < count; ++i)
        target[i] += factor * other[i];
}

template <class T>
void convolveByLoops(const Convolution& c, Part wanted, ConvolutionTensors& tensors) {
    T* input = tensors.input.mutableValues<T>().data();
    T* filter = tensors.filter.mutableValues<T>().data();
    T* output = tensors.output.mutableValues<T>().data();
    const std::int64_t channels = c.window.channels;
    const std::int64_t depth = c.outputChannels();
    const std::int64_t channelStep = c.isDepthwise ? c.filters : 0;
    for (std::int64_t pixel = 0; pixel < tensors.output.size() / depth; ++pixel)
        c.window.forTaps(pixel, [&](std::int64_t source, std::int64_t tap) {
            for (std::int64_t channel = 0; channel < channels; ++channel)
                addProducts(wanted, input[source * channels + channel],
                            filter + (tap * channels + channel) * c.filters,
                            output + pixel * depth + channel * channelStep, c.filters);
        });
}

void computePart(KernelContext& k, const Convolution& c, Part wanted, ConvolutionTensors& tensors) {
    const bool isEmpty =
        tensors.input.size() == 0 || tensors.filter.size() == 0 || tensors.output.size() == 0;
    const double work = isEmpty ? 0
                                : static_cast<double>(tensors.output.size()) *
                                      tensors.filter.size() / c.outputChannels();
    Tensor& result = tensors[wanted];
    if (result.dtype() == DType::Float32 && work >= minOneDnnWork) {
        if (wanted == Part::Input && !c.isDepthwise && c.window.channels <= fewChannels)
            return spreadToFewChannels(c, tensors);
        if ((wanted != Part::Output && convolveSparseGradient(c, wanted, tensors)) ||
            convolveWithOneDnn(k, c, wanted, tensors))
            return;
    }
    std::ranges::fill(result.mutableBytes(), std::byte());
    if (!isEmpty)
        dispatch(FloatTypes{}, result.dtype(),
                 [&]<class T>() { convolveByLoops<T>(c, wanted, tensors); });
}

/// Each group of the channels has its own share of the filters, and so of the output.
void convolveInGroups(KernelContext& k, Convolution group, ConvolutionTensors& whole) {
    const std::int64_t count = group.window.channels / whole.filter.dim(2);
    group.window.channels /= count;
    group.filters /= count;
    for (std::int64_t index = 0; index < count; ++index) {
        const auto share = [&](const Tensor& tensor) {
            const std::int64_t size = tensor.dim(3) / count;
            return View::of(tensor.shape()).narrowed(3, index * size, size);
        };
        ConvolutionTensors part{
            copyOf(whole.input, share(whole.input), share(whole.input).shape),
            copyOf(whole.filter, share(whole.filter), share(whole.filter).shape),
            Tensor(whole.output.dtype(), share(whole.output).shape)};
        computePart(k, group, Part::Output, part);
        paste(part.output, whole.output, share(whole.output));
    }
}

template <Part wanted>
void convolve(KernelContext& k) {
    checkSteps(k.node());
    const Shape shape = k.inferShape();
    const Convolution convolution = convolutionOf(ShapeContext(k.node(), &k), wanted);
    const Tensor result(computeType(k.outputDType(0)),
                        wanted == Part::Filter ? shape : toChannelsLast(k.node(), shape).toShape());
    ConvolutionTensors tensors{wanted == Part::Input ? result : imageInput(k, 0),
                               wanted == Part::Filter ? result : widenedInput(k, 1),
                               wanted == Part::Output ? result : imageInput(k, 2)};
    if (wanted == Part::Output && tensors.filter.dim(2) < convolution.window.channels)
        convolveInGroups(k, convolution, tensors);
    else
        computePart(k, convolution, wanted, tensors);
    if (wanted == Part::Filter)
        setNarrowedOutput(k, result);
    else
        setImageOutput(k, result);
}

/// Builds the op of this node's family that computes `part`.
Output sibling(GradientContext& c, Part part, const Operands& inputs) {
    const std::string family = isDepthwise(c.node()) ? "DepthwiseConv2dNative" : "Conv2D";
    const char* suffix = part == Part::Input    ? "BackpropInput"
                         : part == Part::Filter ? "BackpropFilter"
                                                : "";
    return c.op(family + suffix, inputs, settingsOf(c));
}

Output toInput(GradientContext& c, Output filter, Output output) {
    return sibling(c, Part::Input, {compose::shapeOf(c.builder(), c.input(0)), filter, output});
}
Output toFilter(GradientContext& c, Output input, Output output) {
    return sibling(c, Part::Filter, {input, compose::shapeOf(c.builder(), c.input(1)), output});
}

Gradients outputGradient(GradientContext& c) {
    if (isDepthwise(c.node()))
        return {toInput(c, c.input(1), c.upstream()), toFilter(c, c.input(0), c.upstream())};
    const Node& shapes = c.builder().node("ShapeN", {c.node().inputs});
    return {sibling(c, Part::Input, {shapes.output(0), c.input(1), c.upstream()}),
            sibling(c, Part::Filter, {c.input(0), shapes.output(1), c.upstream()})};
}
Gradients inputGradient(GradientContext& c) {
    return {Gradient(), toFilter(c, c.upstream(), c.input(2)),
            sibling(c, Part::Output, {c.upstream(), c.input(1)})};
}
Gradients filterGradient(GradientContext& c) {
    return {toInput(c, c.upstream(), c.input(2)), Gradient(),
            sibling(c, Part::Output, {c.input(0), c.upstream()})};
}

constexpr OpDef convOp{
    .type = "Conv2D",
    .explanation = "Slides filters over each image; each filter gives one channel of the output.",
    .signature = "input: T, filter: T -> output: T",
    .attributes = "T: {floating}; strides: list(int); use_cudnn_on_gpu: bool = true; "
                  "padding: string {SAME, VALID, EXPLICIT}; explicit_paddings: list(int) = []; "
                  "data_format: string {NHWC, NCHW} = NHWC; dilations: list(int) = [1, 1, 1, 1]",
    .shape = convolutionShape<Part::Output>,
    .kernel = convolve<Part::Output>,
    .gradient = outputGradient,
};

constexpr OpDef convInputOp{
    .type = "Conv2DBackpropInput",
    .explanation = "Runs a convolution backwards: the gradient of its images, or a transposed "
                   "convolution.",
    .signature = "input_sizes: int32, filter: T, out_backprop: T -> output: T",
    .attributes = convOp.attributes,
    .shape = convolutionShape<Part::Input>,
    .kernel = convolve<Part::Input>,
    .gradient = inputGradient,
};

constexpr OpDef convFilterOp{
    .type = "Conv2DBackpropFilter",
    .explanation = "Gives the gradient of a convolution's filters.",
    .signature = "input: T, filter_sizes: int32, out_backprop: T -> output: T",
    .attributes = convOp.attributes,
    .shape = convolutionShape<Part::Filter>,
    .kernel = convolve<Part::Filter>,
    .gradient = filterGradient,
};

constexpr OpDef depthwise(OpDef op, std::string_view type, std::string_view explanation) {
    op.type = type;
    op.explanation = explanation;
    op.attributes = "T: {floating}; strides: list(int); padding: string {SAME, VALID}; "
                    "data_format: string {NHWC, NCHW} = NHWC; dilations: list(int) = [1, 1, 1, 1]";
    return op;
}

} // namespace

void addConvolutionOps(OpRegistry& registry) {
    for (const OpDef& op :
         {convOp, convInputOp, convFilterOp,
          depthwise(convOp, "DepthwiseConv2dNative",
                    "Slides filters over each channel by itself, without mixing channels."),
          depthwise(convInputOp, "DepthwiseConv2dNativeBackpropInput",
                    "Gives the gradient of a depthwise convolution's images."),
          depthwise(convFilterOp, "DepthwiseConv2dNativeBackpropFilter",
                    "Gives the gradient of a depthwise convolution's filters.")})
        registry.add(op);
}

void redeclareConvolutionOps(OpRegistry& registry) {
    registry.redeclare("Conv2D", convOp.attributes);
    for (const char* type : {"DepthwiseConv2dNative", "DepthwiseConv2dNativeBackpropInput",
                             "DepthwiseConv2dNativeBackpropFilter"})
        registry.redeclare(
            type, "T: {floating}; strides: list(int); "
                  "padding: string {SAME, VALID, EXPLICIT}; explicit_paddings: list(int) = []; "
                  "data_format: string {NHWC, NCHW} = NHWC; dilations: list(int) = [1, 1, 1, 1]");
}

} // namespace flowstep
