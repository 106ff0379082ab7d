#include "engine/ops/nn/kernel_support.h"
#include "engine/ops/nn/nn_ops.h"
#include "engine/ops/nn/vector.h"
#include "engine/ops/nn/window.h"

#include <cstring>
#include <limits>

namespace flowstep {
namespace {

using namespace nn;

/// `images` has the channels last.
Window poolingWindow(const ShapeContext& c, const PartialShape& images) {
    const AxisSettings size(c.node(), "ksize");
    return {c, images, size.rows, size.columns};
}

Window poolingWindow(const KernelContext& k, const Shape& images) {
    for (const char* attribute : {"ksize", "strides"}) {
        const AxisSettings steps(k.node(), attribute);
        if (steps.batch != 1 || steps.channels != 1)
            fail(ErrorCode::Unimplemented, "{} must be 1 for the batch and the channels.",
                 attribute);
    }
    return poolingWindow(ShapeContext(k.node(), &k), images);
}

PartialShape pooledShape(const ShapeContext& c, const PartialShape& input) {
    const Window window = poolingWindow(c, toChannelsLast(c.node(), input));
    return toNodeFormat(c.node(), window.outputShape(window.channels));
}

Shapes poolShape(const ShapeContext& c) {
    return {pooledShape(c, c.input(0))};
}

/// Calls `body(first, last)` on ranges of output pixels. They hold whole images, so that two
/// threads never share an input pixel.
void forImages(const Window& w, absl::FunctionRef<void(std::int64_t, std::int64_t)> body) {
    if (Shape(w.outputShape(w.channels)).elementCount() == 0)
        return;
    const std::int64_t pixels = w.rows.output * w.columns.output;
    parallelFor(w.batch, w.rows.input * w.columns.input * w.channels,
                [&](auto first, auto last) { body(first * pixels, last * pixels); });
}

std::int64_t countTaps(const Window& window, std::int64_t pixel) {
    std::int64_t count = 0;
    window.forTaps(pixel, [&](auto, auto) { ++count; });
    return count;
}

/// Calls `visit<Lanes>(pixel, channel, taps)` for some output pixels, and for as many channels at a
/// time as a vector holds. `taps` tells where the pixels of the window begin in the images.
template <class T>
void forChannelsOfWindows(const Window& w, std::int64_t first, std::int64_t last, auto visit) {
    constexpr std::int64_t width = sizeof(Vector<T, 32>) / sizeof(T);
    const std::int64_t channels = w.channels;
    std::vector<std::int64_t> room(std::min(w.rows.size, w.rows.input) *
                                   std::min(w.columns.size, w.columns.input));
    for (std::int64_t pixel = first; pixel < last; ++pixel) {
        std::size_t count = 0;
        w.forTaps(pixel, [&](std::int64_t source, auto) { room[count++] = source * channels; });
        const std::span<const std::int64_t> taps(room.data(), count);
        std::int64_t channel = 0;
        for (; channel + width <= channels; channel += width)
            visit.template operator()<Vector<T, 32>>(pixel, channel, taps);
        for (; channel < channels; ++channel)
            visit.template operator()<T>(pixel, channel, taps);
    }
}

template <bool isMax, class T>
FLOWSTEP_VECTORISED void poolPixels(const Window& w, std::int64_t first, std::int64_t last,
                                    const T* images, T* out) {
    const std::int64_t channels = w.channels;
    forChannelsOfWindows<T>(w, first, last, [=]<class Lanes>(auto pixel, auto channel, auto taps) {
        Lanes result = Lanes{} + (isMax ? std::numeric_limits<T>::lowest() : T(0));
        for (const std::int64_t tap : taps) {
            Lanes x;
            std::memcpy(&x, images + tap + channel, sizeof x);
            result = isMax ? (x > result ? x : result) : result + x;
        }
        if constexpr (!isMax)
            result /= static_cast<T>(taps.size());
        std::memcpy(out + pixel * channels + channel, &result, sizeof result);
    });
}

void pool(KernelContext& k) {
    k.inferShape();
    const Tensor images = imageInput(k, 0);
    const Window w = poolingWindow(k, images.shape());
    const bool isMax = k.node().type() == "MaxPool";
    Tensor result(images.dtype(), w.outputShape(w.channels));
    dispatch(RealTypes{}, images.dtype(), [&]<class T>() {
        const T* in = images.values<T>().data();
        T* out = result.mutableValues<T>().data();
        forImages(w, [&](std::int64_t first, std::int64_t last) {
            (isMax ? poolPixels<true, T> : poolPixels<false, T>)(w, first, last, in, out);
        });
    });
    setImageOutput(k, result);
}

/// A MaxPool may also take the largest of each group of neighbouring channels.
Shapes maxPoolShape(const ShapeContext& c) {
    Dims sizes = toChannelsLast(c.node(), pooledShape(c, c.input(0))).dims();
    const std::int64_t stride = AxisSettings(c.node(), "strides").channels;
    const std::int64_t group =
        c.attr<std::string>("padding") == "SAME" ? 1 : AxisSettings(c.node(), "ksize").channels;
    if (sizes[3] != unknownSize && stride * group > 1) {
        require(sizes[3] >= group, "A window of {} does not fit into {} channel(s).", group,
                sizes[3]);
        sizes[3] = (sizes[3] - group) / stride + 1;
    }
    return {toNodeFormat(c.node(), sizes)};
}

void maxPool(KernelContext& k) {
    const AxisSettings size(k.node(), "ksize");
    const AxisSettings strides(k.node(), "strides");
    if (size.channels == 1)
        return pool(k);
    const Shape shape = toChannelsLast(k.node(), k.inferShape()).toShape();
    const Tensor images = imageInput(k, 0);
    const bool keepsPixels = std::max({size.batch, size.rows, size.columns, strides.batch,
                                       strides.rows, strides.columns}) == 1;
    if (!keepsPixels || strides.channels != size.channels || images.dim(3) % size.channels != 0)
        fail(ErrorCode::Unimplemented,
             "To pool over the channels, ksize and strides must be equal, divide the number of "
             "channels, and be 1 for all other axes.");
    Tensor result(images.dtype(), shape);
    dispatch(RealTypes{}, images.dtype(), [&]<class T>() {
        const T* group = images.values<T>().data();
        for (T& largest : result.mutableValues<T>()) {
            largest = *std::max_element(group, group + size.channels);
            group += size.channels;
        }
    });
    setImageOutput(k, result);
}

/// Carries `in` from some output pixels to the first largest element of each window, or the other
/// way. It overwrites those pixels' images in `out`.
template <bool backwards, class T>
FLOWSTEP_VECTORISED void routePixels(const Window& w, std::int64_t first, std::int64_t last,
                                     const T* images, const T* in, T* out) {
    const std::int64_t channels = w.channels;
    const std::int64_t pixels = w.rows.output * w.columns.output;
    const std::int64_t size = (backwards ? w.rows.input * w.columns.input : pixels) * channels;
    forChannelsOfWindows<T>(w, first, last, [=]<class Lanes>(auto pixel, auto channel, auto taps) {
        if (channel == 0 && pixel % pixels == 0)
            std::fill_n(out + pixel / pixels * size, size, T(0));
        if (taps.empty())
            return;
        Lanes largest;
        std::memcpy(&largest, images + taps.front() + channel, sizeof largest);
        Lanes x;
        for (const std::int64_t tap : taps.subspan(1)) {
            std::memcpy(&x, images + tap + channel, sizeof x);
            largest = x > largest ? x : largest;
        }
        // Nothing is greater than a NaN that comes first, so that wins.
        auto isOpen = Lanes{} == Lanes{};
        const auto isNan = largest != largest; // NOLINT(misc-redundant-expression)
        const std::int64_t own = pixel * channels;
        for (const std::int64_t tap : taps) {
            std::memcpy(&x, images + tap + channel, sizeof x);
            const auto wins = isOpen & ((x == largest) | isNan);
            isOpen = isOpen & !wins;
            T* const place = out + (backwards ? tap : own) + channel;
            Lanes from;
            Lanes to;
            std::memcpy(&from, in + (backwards ? own : tap) + channel, sizeof from);
            std::memcpy(&to, place, sizeof to);
            to = wins ? to + from : to;
            std::memcpy(place, &to, sizeof to);
        }
    });
}

template <bool backwards>
void routeByWinners(KernelContext& k) {
    const Shape shape = toChannelsLast(k.node(), k.inferShape()).toShape();
    const Tensor images = imageInput(k, 0);
    const Tensor carried = imageInput(k, 2);
    const Window w = poolingWindow(k, images.shape());
    Tensor result =
        carried.size() == 0 ? Tensor::zeros(images.dtype(), shape) : Tensor(images.dtype(), shape);
    dispatch(FloatTypes{}, images.dtype(), [&]<class T>() {
        const T* x = images.values<T>().data();
        const T* in = carried.values<T>().data();
        T* out = result.mutableValues<T>().data();
        forImages(
            w, [&](auto first, auto last) { routePixels<backwards>(w, first, last, x, in, out); });
    });
    setImageOutput(k, result);
}

Gradients routeGradient(GradientContext& c) {
    const char* opposite = c.node().type() == "MaxPoolGrad" ? "MaxPoolGradGrad" : "MaxPoolGrad";
    return {flatGradient(c, 0), flatGradient(c, 1),
            c.op(opposite, {c.input(0), c.input(1), c.upstream()}, settingsOf(c))};
}

constexpr std::string_view floatPoolAttributes =
    "T: {floating}; ksize: list(int) >= 4; strides: list(int) >= 4; "
    "padding: string {SAME, VALID}; data_format: string {NHWC, NCHW} = NHWC";

constexpr OpDef maxPoolOp{
    .type = "MaxPool",
    .explanation = "Shrinks images by keeping the largest value in each window.",
    .signature = "input: T -> output: T",
    .attributes = "T: {floating, index, int8, int16, uint8, uint16} = float32; "
                  "ksize: list(int) >= 4; strides: list(int) >= 4; "
                  "padding: string {SAME, VALID}; data_format: string {NHWC, NCHW} = NHWC",
    .shape = maxPoolShape,
    .kernel = maxPool,
    .gradient = [](GradientContext& c) -> Gradients {
        return {c.op("MaxPoolGrad", {c.input(0), c.output(), c.upstream()}, settingsOf(c))};
    },
};

constexpr OpDef maxPoolGradOp{
    .type = "MaxPoolGrad",
    .explanation = "Sends each window's gradient to the element that was the largest.",
    .signature = "orig_input: T, orig_output: T, grad: T -> output: T",
    .attributes = "T: {floating} = float32; ksize: list(int) >= 4; strides: list(int) >= 4; "
                  "padding: string {SAME, VALID}; data_format: string {NHWC, NCHW} = NHWC",
    .shape = [](const ShapeContext& c) -> Shapes {
        pooledShape(c, c.input(0)).merged(c.input(2));
        return {c.input(0).withRank(4)};
    },
    .kernel = routeByWinners<true>,
    .gradient = routeGradient,
};

constexpr OpDef maxPoolGradGradOp{
    .type = "MaxPoolGradGrad",
    .explanation = "Picks from each window of a gradient the place where the image was largest.",
    .signature = maxPoolGradOp.signature,
    .attributes = floatPoolAttributes,
    .shape = [](const ShapeContext& c) -> Shapes {
        return {pooledShape(c, c.input(0).merged(c.input(2)))};
    },
    .kernel = routeByWinners<false>,
    .gradient = routeGradient,
};

constexpr OpDef avgPoolOp{
    .type = "AvgPool",
    .explanation = "Shrinks images by taking the mean of each window.",
    .signature = "value: T -> output: T",
    .attributes = floatPoolAttributes,
    .shape = poolShape,
    .kernel = pool,
    .gradient = [](GradientContext& c) -> Gradients {
        return {c.op("AvgPoolGrad", {compose::shapeOf(c.builder(), c.input(0)), c.upstream()},
                     settingsOf(c))};
    },
};

template <class T>
void spreadPixel(const Window& w, std::int64_t pixel, const T* gradient, T* images) {
    const T share = T(1) / countTaps(w, pixel);
    w.forTaps(pixel, [&](std::int64_t source, auto) {
        T* out = images + source * w.channels;
#pragma omp simd
        for (std::int64_t i = 0; i < w.channels; ++i)
            out[i] += gradient[i] * share;
    });
}

void spreadOverWindows(KernelContext& k) {
    const Shape shape = toChannelsLast(k.node(), k.inferShape()).toShape();
    const Tensor gradient = imageInput(k, 1);
    const Window w = poolingWindow(k, shape);
    Tensor result = Tensor::zeros(gradient.dtype(), shape);
    dispatch(FloatTypes{}, gradient.dtype(), [&]<class T>() {
        const T* in = gradient.values<T>().data();
        T* out = result.mutableValues<T>().data();
        forImages(w, [&](std::int64_t first, std::int64_t last) {
            for (std::int64_t pixel = first; pixel < last; ++pixel)
                spreadPixel(w, pixel, in + pixel * w.channels, out);
        });
    });
    setImageOutput(k, result);
}

constexpr OpDef avgPoolGradOp{
    .type = "AvgPoolGrad",
    .explanation = "Shares each window's gradient out evenly among its elements.",
    .signature = "orig_input_shape: int32, grad: T -> output: T",
    .attributes = avgPoolOp.attributes,
    .shape = [](const ShapeContext& c) -> Shapes {
        const PartialShape images = c.valueAsShape(0).withRank(4);
        pooledShape(c, images).merged(c.input(1));
        return {images};
    },
    .kernel = spreadOverWindows,
    .gradient = [](GradientContext& c) -> Gradients {
        return {c.op("StopGradient", {c.input(0)}), c.op("AvgPool", {c.upstream()}, settingsOf(c))};
    },
};

} // namespace

void addPoolingOps(OpRegistry& registry) {
    for (const OpDef& op : {maxPoolOp, maxPoolGradOp, maxPoolGradGradOp, avgPoolOp, avgPoolGradOp})
        registry.add(op);
}

void redeclarePoolingOps(OpRegistry& registry) {
    for (const char* type : {"MaxPool", "MaxPoolGrad"})
        registry.redeclare(
            type, "T: {floating, index, int8, int16, uint8, uint16} = float32; "
                  "ksize: list(int) >= 4; strides: list(int) >= 4; "
                  "padding: string {SAME, VALID, EXPLICIT}; explicit_paddings: list(int) = []; "
                  "data_format: string {NHWC, NCHW} = NHWC");
}

} // namespace flowstep
