#include "engine/graph/signature.h"
#include "engine/ops/math/gradient_support.h"
#include "engine/ops/nn/kernel_support.h"
#include "engine/ops/nn/nn_ops.h"

#include <algorithm>
#include <cmath>

namespace flowstep {
namespace {

using namespace nn;

Floats channelValues(const KernelContext& k, int index) {
    const Tensor wide = k.input(index).cast(DType::Float64);
    return {wide.values<double>().begin(), wide.values<double>().end()};
}

/// The pixels of a batch of images, over which batch normalisation takes its statistics.
class Pixels {
public:
    explicit Pixels(const Tensor& images)
        : m_channels(images.dim(3)), m_count(m_channels == 0 ? 0 : images.size() / m_channels) {}

    std::int64_t count() const { return m_count; }

    /// For each channel, the sum of `term(element, channel)` over `divisor`.
    template <class Term>
    Floats sum(double divisor, Term term) const {
        Floats sums(m_channels);
        visit(0, m_count, [=, out = sums.data()](auto i, auto c) { out[c] += term(i, c); });
        for (double& sum : sums)
            sum /= divisor;
        return sums;
    }
    /// Images whose elements are `value(element, channel)`.
    template <class Value>
    Tensor map(const Shape& shape, Value value) const {
        Tensor result(DType::Float32, shape);
        const auto set = [=, out = result.mutableValues<float>().data()](auto i, auto c) {
            out[i] = static_cast<float>(value(i, c));
        };
        parallelFor(m_count, m_channels, [&](auto first, auto last) { visit(first, last, set); });
        return result;
    }

private:
    template <class Visit>
    void visit(std::int64_t first, std::int64_t last, Visit visitOne) const {
        const std::int64_t channels = m_channels;
        for (std::int64_t pixel = first; pixel < last; ++pixel) {
#pragma omp simd
            for (std::int64_t channel = 0; channel < channels; ++channel)
                visitOne(pixel * channels + channel, channel);
        }
    }

    std::int64_t m_channels;
    std::int64_t m_count;
};

/// Each of `values` over its channel's standard deviation.
Floats overDeviation(const KernelContext& k, Floats values, const Floats& variance) {
    for (std::size_t c = 0; c < values.size(); ++c)
        values[c] /= std::sqrt(variance[c] + k.attr<double>("epsilon"));
    return values;
}

/// The weight of the batch in the statistics that the op gives. Before TensorFlow 2 it is all.
double shareOfBatch(const Node& node) {
    const auto* factor = std::get_if<double>(node.attrs.find("exponential_avg_factor"));
    return factor != nullptr && node.attr<bool>("is_training") ? *factor : 1;
}

/// Moves the statistic of that input towards the batch's.
Floats averagedWith(const KernelContext& k, int input, Floats measured) {
    const double share = shareOfBatch(k.node());
    const Floats before = channelValues(k, input);
    for (std::size_t c = 0; share != 1 && c < measured.size(); ++c)
        measured[c] = (1 - share) * before[c] + share * measured[c];
    return measured;
}

void normalizeBatch(KernelContext& k, const Tensor& images) {
    const Pixels pixels(images);
    const float* x = images.values<float>().data();
    const bool isTraining = k.attr<bool>("is_training");
    const Floats mean = isTraining ? pixels.sum(pixels.count(), [=](auto i, auto) { return x[i]; })
                                   : channelValues(k, 3);
    const double* m = mean.data();
    const auto squared = [=](auto i, auto c) { return (x[i] - m[c]) * (x[i] - m[c]); };
    const Floats variance = isTraining ? pixels.sum(pixels.count(), squared) : channelValues(k, 4);
    const Floats scale = overDeviation(k, channelValues(k, 1), variance);
    const Floats offset = channelValues(k, 2);
    const auto normalized = [=, s = scale.data(), o = offset.data()](auto i, auto c) {
        return (x[i] - m[c]) * s[c] + o[c];
    };
    setImageOutput(k, pixels.map(images.shape(), normalized));

    // The variance for the moving average is the unbiased one; the gradient gets the plain one.
    Floats unbiased = variance;
    if (isTraining && pixels.count() > 1)
        for (double& value : unbiased)
            value *= static_cast<double>(pixels.count()) / (pixels.count() - 1);
    int index = 1;
    for (const Floats& statistic :
         {averagedWith(k, 3, mean), averagedWith(k, 4, unbiased), mean, variance})
        setNarrowedOutput(k, Tensor::vector(statistic), index++);
    if (index < k.outputCount())
        k.setOutput(index, Tensor::scalar(0.0F));
}

/// The shape of input `images`, then that of a vector for its channels, which the inputs from
/// `first` up to `last` must have.
Shapes imageAndChannelShapes(const ShapeContext& c, const PartialShape& images, int first,
                             int last) {
    const PartialShape pixels = toChannelsLast(c.node(), images);
    PartialShape channels = pixels.from(3);
    for (int index = first; index < last; ++index)
        channels = channels.merged(c.input(index));
    return {toNodeFormat(c.node(), pixels.slice(0, 3).concatenated(channels)), channels, channels};
}

Gradients batchNormGradient(GradientContext& c) {
    const char* type =
        c.node().type() == "FusedBatchNorm" ? "FusedBatchNormGrad" : "FusedBatchNormGradV2";
    const bool isTraining = c.attr<bool>("is_training");
    // Outside training, TensorFlow's kernel needs the channels last.
    const bool transposes = !isTraining && hasChannelsFirst(c.node());
    const auto reordered = [&](Output images, const Ints& order) {
        return transposes ? compose::transpose(c.builder(), images, order) : images;
    };
    Attrs settings{{"epsilon", c.attr<double>("epsilon")},
                   {"data_format", c.attr<std::string>("data_format")},
                   {"is_training", isTraining}};
    if (transposes)
        settings.set("data_format", "NHWC");
    const Output x = reordered(c.input(0), {0, 2, 3, 1});
    const Node& node = c.builder().node(type,
                                        {reordered(c.upstream(), {0, 2, 3, 1}), x, c.input(1),
                                         isTraining ? c.output(3) : c.input(3),
                                         isTraining ? c.output(4) : c.input(4)},
                                        settings);
    return {reordered(node.output(0), {0, 3, 1, 2}), node.output(1), node.output(2)};
}

constexpr OpDef batchNormOp{
    .type = "FusedBatchNorm",
    .explanation = "Brings each channel to mean 0 and variance 1, then scales and shifts it. In "
                   "training it measures both on the batch.",
    .signature = "x: T, scale: T, offset: T, mean: T, variance: T -> y: T, batch_mean: T, "
                 "batch_variance: T, reserve_space_1: T, reserve_space_2: T",
    .attributes = "T: {float32}; epsilon: float = 0.0001; "
                  "data_format: string {NHWC, NCHW} = NHWC; is_training: bool = true",
    .shape =
        [](const ShapeContext& c) {
            const bool onlyMeasures = c.attr<bool>("is_training") && shareOfBatch(c.node()) == 1;
            Shapes shapes = imageAndChannelShapes(c, c.input(0), 1, onlyMeasures ? 3 : 5);
            shapes.resize(5, PartialShape(shapes[1]));
            shapes.resize(c.node().outputCount(), PartialShape::scalar());
            return shapes;
        },
    .kernel =
        [](KernelContext& k) {
            k.inferShapes();
            require(k.node().op->isLater || !k.attr<bool>("is_training") ||
                        k.input(3).size() + k.input(4).size() == 0,
                    "In training it measures the mean and variance, so those must be empty.");
            normalizeBatch(k, imageInput(k, 0));
        },
    .gradient = batchNormGradient,
};

void batchNormBackwards(KernelContext& k, const Tensor& upstream, const Tensor& images) {
    const Pixels pixels(images);
    const float* g = upstream.values<float>().data();
    const float* x = images.values<float>().data();
    const Floats mean = channelValues(k, 3);
    const Floats variance = channelValues(k, 4);
    const double* m = mean.data();
    const Floats toOffset = pixels.sum(1, [=](auto i, auto) { return g[i]; });
    Floats toScale = pixels.sum(1, [=](auto i, auto c) { return g[i] * (x[i] - m[c]); });
    if (pixels.count() > 0) // The variance of an empty batch is NaN.
        toScale = overDeviation(k, toScale, variance);

    // In training, each element also moves the mean and variance that all are normalised by.
    const Floats scale = overDeviation(k, channelValues(k, 2), variance);
    const Floats tilt = overDeviation(k, toScale, variance);
    const double share = k.attr<bool>("is_training") ? 1.0 / pixels.count() : 0;
    const auto toImage = [=, s = scale.data(), o = toOffset.data(), t = tilt.data()](auto i,
                                                                                     auto c) {
        return s[c] * (g[i] - share * (o[c] + (x[i] - m[c]) * t[c]));
    };
    setImageOutput(k, pixels.map(images.shape(), toImage));
    const Floats unused(k.attr<bool>("is_training") ? 0 : mean.size());
    int index = 1;
    for (const Floats& values : {toScale, toOffset, unused, unused})
        setNarrowedOutput(k, Tensor::vector(values), index++);
}

/// In training the mean and the variance follow from x, and its gradient includes theirs.
Gradients batchNormSecondGradient(GradientContext& c) {
    Builder& b = c.builder();
    const bool isFirst = hasChannelsFirst(c.node());
    const Ints pixelAxes = isFirst ? Ints{0, 2, 3} : Ints{0, 1, 2};
    const auto wide = [&](Output x) { return compose::cast(b, x, DType::Float32); };
    const auto perChannel = [&](Output x) {
        return compose::reshape(b, x, isFirst ? Ints{1, -1, 1, 1} : Ints{1, 1, 1, -1});
    };
    const auto meanOf = [&](Output x) { return compose::reduce(b, "Mean", x, pixelAxes, true); };
    const bool isTraining = c.attr<bool>("is_training");
    const Output g = wide(c.input(0));
    const Output upstream = wide(c.upstream(0));
    const Output toScale = perChannel(c.upstream(1));
    const Output root = perChannel(c.op("Rsqrt", {add(b, c.input(4), c.attr<double>("epsilon"))}));
    const Output gain = mul(b, perChannel(c.input(2)), root);
    const Output normal = mul(b, sub(b, wide(c.input(1)), perChannel(c.input(3))), root);
    // Takes away what moves only the mean or the variance.
    const auto projected = [&](Output x) {
        return isTraining ? sub(b, sub(b, x, meanOf(x)), mul(b, normal, meanOf(mul(b, x, normal))))
                          : x;
    };
    const Output byG = add(b, add(b, mul(b, gain, projected(upstream)), mul(b, toScale, normal)),
                           perChannel(c.upstream(2)));
    const Output product = mul(b, upstream, projected(g));
    Output byNormal = mul(b, toScale, g);
    if (isTraining)
        byNormal = sub(b, byNormal,
                       mul(b, gain,
                           add(b, mul(b, upstream, meanOf(mul(b, g, normal))),
                               mul(b, g, meanOf(mul(b, upstream, normal))))));
    Output byX = projected(byNormal);
    if (isTraining)
        byX = sub(b, byX, mul(b, mul(b, gain, normal), meanOf(product)));
    return {compose::cast(b, byG, c.input(0).dtype()),
            compose::cast(b, mul(b, byX, root), c.input(1).dtype()),
            compose::reduceSum(b, mul(b, product, root), pixelAxes)};
}

constexpr OpDef batchNormGradOp{
    .type = "FusedBatchNormGrad",
    .explanation = "Gives the gradients of a batch normalisation's input, scale and shift.",
    .signature = "y_backprop: T, x: T, scale: T, reserve_space_1: T, reserve_space_2: T -> "
                 "x_backprop: T, scale_backprop: T, offset_backprop: T, reserve_space_3: T, "
                 "reserve_space_4: T",
    .attributes = batchNormOp.attributes,
    .shape =
        [](const ShapeContext& c) {
            Shapes shapes = imageAndChannelShapes(c, c.input(0).merged(c.input(1)), 2, 5);
            shapes.resize(5,
                          c.attr<bool>("is_training") ? PartialShape{0} : PartialShape(shapes[1]));
            return shapes;
        },
    .kernel =
        [](KernelContext& k) {
            k.inferShapes();
            batchNormBackwards(k, imageInput(k, 0), imageInput(k, 1));
        },
    .gradient = batchNormSecondGradient,
};

/// The form whose statistics have a type of their own, for float16 images.
constexpr OpDef mixedPrecision(OpDef op, std::string_view type, std::string_view signature) {
    op.type = type;
    op.signature = signature;
    op.attributes = "T: {float16, float32}; U: {float32}; epsilon: float = 0.0001; "
                    "data_format: string {NHWC, NCHW} = NHWC; is_training: bool = true";
    return op;
}

} // namespace

void addBatchNormOps(OpRegistry& registry) {
    for (const OpDef& op :
         {batchNormOp, batchNormGradOp,
          mixedPrecision(batchNormOp, "FusedBatchNormV2",
                         "x: T, scale: U, offset: U, mean: U, variance: U -> y: T, batch_mean: U, "
                         "batch_variance: U, reserve_space_1: U, reserve_space_2: U"),
          mixedPrecision(
              batchNormOp, "FusedBatchNormV3",
              "x: T, scale: U, offset: U, mean: U, variance: U -> y: T, batch_mean: U, "
              "batch_variance: U, reserve_space_1: U, reserve_space_2: U, reserve_space_3: U"),
          mixedPrecision(batchNormGradOp, "FusedBatchNormGradV3",
                         "y_backprop: T, x: T, scale: float32, reserve_space_1: U, "
                         "reserve_space_2: U, reserve_space_3: U -> "
                         "x_backprop: T, scale_backprop: U, offset_backprop: U, "
                         "reserve_space_4: U, reserve_space_5: U"),
          mixedPrecision(batchNormGradOp, "FusedBatchNormGradV2",
                         "y_backprop: T, x: T, scale: float32, reserve_space_1: U, "
                         "reserve_space_2: U -> "
                         "x_backprop: T, scale_backprop: U, offset_backprop: U, "
                         "reserve_space_3: U, reserve_space_4: U")})
        registry.add(op);
}

void redeclareBatchNormOps(OpRegistry& registry) {
    registry.redeclare("FusedBatchNorm",
                       "T: {float32}; epsilon: float = 0.0001; exponential_avg_factor: float = 1; "
                       "data_format: string {NHWC, NCHW} = NHWC; is_training: bool = true");
    for (const char* type : {"FusedBatchNormV2", "FusedBatchNormV3"})
        registry.redeclare(type, "T: {float16, float32}; U: {float32}; epsilon: float = 0.0001; "
                                 "exponential_avg_factor: float = 1; data_format: string {NHWC, "
                                 "NCHW} = NHWC; is_training: bool = true");
}

} // namespace flowstep
