#include "engine/ops/array/array_support.h"
#include "engine/ops/math/matrix_product.h"
#include "engine/ops/nn/kernel_support.h"
#include "engine/ops/nn/nn_ops.h"
#include "engine/ops/nn/window.h"

#include <limits>
#include <numeric>

// Convolution and pooling over three axes, of tensors [batch, depth, rows, columns, channels].
namespace flowstep {
namespace {

using namespace nn;

/// The three numbers of such an attribute that are not for the batch or the channels.
Ints volumeSettings(const Node& node, std::string_view attribute) {
    const auto& values = node.attr<Ints>(attribute);
    require(values.size() == 5 && values.front() == 1 && values.back() == 1,
            "{} needs 5 numbers, of which the first and the last are 1.", attribute);
    for (const std::int64_t value : values)
        require(0 < value && value <= std::numeric_limits<std::int32_t>::max(),
                "{} cannot hold {}.", attribute, value);
    return {values.begin() + 1, values.end() - 1};
}

struct VolumeWindow {
    explicit VolumeWindow(const ShapeContext& c)
        : VolumeWindow(c, c.input(0), c.inputCount() > 1 ? c.input(1) : PartialShape()) {}

    VolumeWindow(const ShapeContext& c, const PartialShape& volumes, const PartialShape& filters) {
        const PartialShape input = volumes.withRank(5);
        const bool hasFilter = c.node().attrs.find("ksize") == nullptr;
        const PartialShape filter = filters.withRank(5);
        const Ints strides = volumeSettings(c.node(), "strides");
        const Ints others = volumeSettings(c.node(), hasFilter ? "dilations" : "ksize");
        output = {input.dim(0)};
        for (int axis = 0; axis < 3; ++axis) {
            axes[axis] = {input.dim(axis + 1), hasFilter ? filter.dim(axis) : others[axis],
                          strides[axis], hasFilter ? others[axis] : 1};
            axes[axis].fit(c.attr<std::string>("padding") == "SAME", c.isRunning());
            output.push_back(axes[axis].output);
        }
        channels = mergeSizes(input.dim(4), filter.dim(3));
        output.push_back(hasFilter ? filter.dim(4) : channels);
    }

    /// Calls `visit(input voxel, tap)` for each tap that lies in the volume.
    template <class Visit>
    void forTaps(std::int64_t voxel, Visit visit) const {
        const auto& [deep, down, across] = axes;
        const std::int64_t column = voxel % across.output;
        const std::int64_t row = voxel / across.output % down.output;
        const std::int64_t plane = voxel / across.output / down.output % deep.output;
        const std::int64_t volume = voxel / across.output / down.output / deep.output;
        for (std::int64_t z = deep.firstTap(plane); z < deep.endTap(plane); ++z)
            for (std::int64_t y = down.firstTap(row); y < down.endTap(row); ++y) {
                const std::int64_t line =
                    (volume * deep.input + deep.place(plane, z)) * down.input + down.place(row, y);
                for (std::int64_t x = across.firstTap(column); x < across.endTap(column); ++x)
                    visit(line * across.input + across.place(column, x),
                          (z * down.size + y) * across.size + x);
            }
    }

    std::array<WindowAxis, 3> axes;
    std::int64_t channels = 0;
    Dims output;
};

Shapes volumeShape(const ShapeContext& c) {
    return {VolumeWindow(c).output};
}

/// Lays the windows of some voxels out as the rows of a matrix, and multiplies it by the filter.
void convolveVolumes(KernelContext& k) {
    constexpr std::int64_t voxelsAtOnce = 256;
    const VolumeWindow w(ShapeContext(k.node(), &k));
    const Tensor input = widenedInput(k, 0);
    const Tensor filter = widenedInput(k, 1);
    Tensor result = Tensor::zeros(input.dtype(), w.output);
    const std::int64_t filters = result.dim(4);
    const std::int64_t voxels = filter.size() > 0 ? result.size() / filters : 0;
    dispatch(FloatTypes{}, input.dtype(), [&]<class T>() {
        std::vector<T> windows;
        for (std::int64_t first = 0; first < voxels; first += voxelsAtOnce) {
            const ProductLayout layout{std::min(voxelsAtOnce, voxels - first),
                                       filter.size() / filters, filters};
            windows.assign(layout.rows * layout.depth, 0);
            for (std::int64_t row = 0; row < layout.rows; ++row)
                w.forTaps(first + row, [&](std::int64_t source, std::int64_t tap) {
                    std::copy_n(&input.values<T>()[source * w.channels], w.channels,
                                &windows[row * layout.depth + tap * w.channels]);
                });
            multiplyMatrices(windows.data(), filter.values<T>().data(),
                             &result.mutableValues<T>()[first * filters], layout);
        }
    });
    setNarrowedOutput(k, std::move(result));
}

void poolVolumes(KernelContext& k) {
    const VolumeWindow w(ShapeContext(k.node(), &k));
    const bool isMax = k.node().type() == "MaxPool3D";
    const Tensor input = widenedInput(k, 0);
    Tensor result(input.dtype(), w.output);
    dispatch(FloatTypes{}, input.dtype(), [&]<class T>() {
        const auto values = input.values<T>();
        for (std::int64_t voxel = 0; voxel * w.channels < result.size(); ++voxel) {
            const auto out = result.mutableValues<T>().subspan(voxel * w.channels, w.channels);
            std::ranges::fill(out, isMax ? std::numeric_limits<T>::lowest() : 0);
            int count = 0;
            w.forTaps(voxel, [&](std::int64_t source, std::int64_t) {
                ++count;
                std::ranges::transform(out, values.subspan(source * w.channels), out.begin(),
                                       [&](T a, T b) { return isMax ? std::max(a, b) : a + b; });
            });
            for (T& value : out)
                value /= isMax ? 1 : count;
        }
    });
    setNarrowedOutput(k, std::move(result));
}

/// Calls `visit(voxel of the result, voxel of the input, tap)` for all that meet in the forward op.
template <class Visit>
void forAllTaps(const KernelContext& k, const Shape& volumes, const PartialShape& filter,
                const Tensor& upstream, Visit visit) {
    const VolumeWindow w(ShapeContext(k.node(), &k), volumes, filter);
    require(upstream.shape() == Shape(w.output),
            "The gradient has the shape {}, and the result {}.", upstream.shape(), Shape(w.output));
    for (std::int64_t voxel = 0; voxel * upstream.dim(4) < upstream.size(); ++voxel)
        w.forTaps(voxel, [&](std::int64_t source, std::int64_t tap) { visit(voxel, source, tap); });
}

void convolveVolumesBackwards(KernelContext& k) {
    const bool isForInput = k.node().type() == "Conv3DBackpropInputV2";
    const Tensor known = widenedInput(k, int{isForInput});
    const Tensor upstream = widenedInput(k, 2);
    Tensor result = Tensor::zeros(known.dtype(), k.inferShape());
    const Shape& filter = isForInput ? known.shape() : result.shape();
    dispatch(FloatTypes{}, known.dtype(), [&]<class T>() {
        const T* given = known.values<T>().data();
        T* sums = result.mutableValues<T>().data();
        forAllTaps(k, isForInput ? result.shape() : known.shape(), filter, upstream,
                   [&](std::int64_t voxel, std::int64_t source, std::int64_t tap) {
                       const T* g = upstream.values<T>().data() + voxel * filter[4];
                       for (std::int64_t channel = 0; channel < filter[3]; ++channel) {
                           const std::int64_t place = source * filter[3] + channel;
                           const std::int64_t row = (tap * filter[3] + channel) * filter[4];
                           if (isForInput)
                               sums[place] =
                                   std::inner_product(g, g + filter[4], given + row, sums[place]);
                           else
                               for (std::int64_t index = 0; index < filter[4]; ++index)
                                   sums[row + index] += given[place] * g[index];
                       }
                   });
    });
    setNarrowedOutput(k, std::move(result));
}

void poolVolumesBackwards(KernelContext& k) {
    const bool isMax = k.node().type() == "MaxPool3DGrad";
    const Tensor upstream = k.input(k.inputCount() - 1).cast(DType::Float64);
    const Tensor input = k.input(0).cast(DType::Float64);
    Tensor result = Tensor::zeros(DType::Float64, k.inferShape());
    std::vector<Ints> sources(upstream.size() / std::max<std::int64_t>(upstream.dim(-1), 1));
    forAllTaps(k, result.shape(), {}, upstream,
               [&](std::int64_t voxel, std::int64_t source, std::int64_t) {
                   sources[voxel].push_back(source);
               });
    const std::int64_t channels = result.dim(4);
    for (std::int64_t index = 0; const double g : upstream.values<double>()) {
        const std::int64_t channel = index % channels;
        std::span<const std::int64_t> shares = sources[index++ / channels];
        if (isMax && !shares.empty())
            shares = {std::ranges::max_element(
                          shares, {},
                          [&](std::int64_t source) {
                              return input.values<double>()[source * channels + channel];
                          }),
                      1};
        for (const std::int64_t source : shares)
            result.mutableValues<double>()[source * channels + channel] +=
                g / static_cast<double>(shares.size());
    }
    k.setOutput(0, result.cast(k.outputDType(0)));
}

template <int input>
Shapes spelledVolumeShape(const ShapeContext& c) {
    return {array::shapeInput(c, input).withRank(5)};
}

Attrs windowSettingsOf(const GradientContext& c) {
    Attrs settings;
    for (const char* name : {"ksize", "strides", "padding", "dilations"})
        if (const AttrValue* value = c.node().attrs.find(name))
            settings.set(name, *value);
    return settings;
}

Gradients volumeGradients(GradientContext& c) {
    const Attrs settings = windowSettingsOf(c);
    const auto sizesOf = [&](int input) { return compose::shapeOf(c.builder(), c.input(input)); };
    if (c.node().type() == "MaxPool3D")
        return {c.op("MaxPool3DGrad", {c.input(0), c.output(), c.upstream()}, settings)};
    if (c.node().type() == "AvgPool3D")
        return {c.op("AvgPool3DGrad", {sizesOf(0), c.upstream()}, settings)};
    if (c.node().type() == "Conv3DBackpropInputV2") // As a transposed convolution.
        return {{},
                c.op("Conv3DBackpropFilterV2", {c.upstream(), sizesOf(1), c.input(2)}, settings),
                c.op("Conv3D", {c.upstream(), c.input(1)}, settings)};
    return {c.op("Conv3DBackpropInputV2", {sizesOf(0), c.input(1), c.upstream()}, settings),
            c.op("Conv3DBackpropFilterV2", {c.input(0), sizesOf(1), c.upstream()}, settings)};
}

void addVolumeGradientOps(OpRegistry& registry) {
    constexpr std::string_view backwards = "Sends the gradient of a pooling back to its volumes.";
    for (const OpDef& op : std::initializer_list<OpDef>{
             {"Conv3DBackpropInputV2", "Sends the gradient of a convolution back to its volumes.",
              "input_sizes: Tshape, filter: T, out_backprop: T -> output: T",
              "T: {floating}; strides: list(int) >= 5; padding: string {SAME, VALID}; data_format: "
              "string == NDHWC; "
              "dilations: list(int) = [1, 1, 1, 1, 1]; Tshape: {index} = int32",
              spelledVolumeShape<0>, convolveVolumesBackwards, volumeGradients},
             {"Conv3DBackpropFilterV2",
              "Gives the gradient of the filters that have slid through volumes.",
              "input: T, filter_sizes: int32, out_backprop: T -> output: T",
              registry.at("Conv3D").attributes, spelledVolumeShape<1>, convolveVolumesBackwards},
             {"MaxPool3DGrad", backwards,
              "orig_input: TInput, orig_output: TInput, grad: T -> output: T",
              "T: {float16, float32} = float32; TInput: {float16, float32} = float32; ksize: "
              "list(int) >= 5; strides: list(int) >= 5; "
              "padding: string {SAME, VALID}; data_format: string == NDHWC",
              shapeOfFirstInput, poolVolumesBackwards},
             {"AvgPool3DGrad", backwards, "orig_input_shape: int32, grad: T -> output: T",
              registry.at("AvgPool3D").attributes, spelledVolumeShape<0>, poolVolumesBackwards}})
        registry.add(op);
}

} // namespace

void addVolumeOps(OpRegistry& registry) {
    registry.add({.type = "Conv3D",
                  .explanation = "Slides filters through each volume; each gives one channel.",
                  .signature = "input: T, filter: T -> output: T",
                  .attributes =
                      "T: {floating}; strides: list(int) >= 5; padding: string {SAME, VALID}; "
                      "data_format: string == NDHWC; dilations: list(int) = [1, 1, 1, 1, 1]",
                  .shape = volumeShape,
                  .kernel = convolveVolumes,
                  .gradient = volumeGradients});
    OpDef pool{.type = "MaxPool3D",
               .explanation = "Shrinks volumes by keeping the largest value in each window.",
               .signature = "input: T -> output: T",
               .attributes =
                   "T: {float16, float32}; ksize: list(int) >= 5; strides: list(int) >= 5; "
                   "padding: string {SAME, VALID}; data_format: string == NDHWC",
               .shape = volumeShape,
               .kernel = poolVolumes,
               .gradient = volumeGradients};
    registry.add(pool);
    pool.type = "AvgPool3D";
    pool.explanation = "Shrinks volumes by taking the mean of each window.";
    pool.attributes = "T: {floating}; ksize: list(int) >= 5; strides: list(int) >= 5; "
                      "padding: string {SAME, VALID}; data_format: string == NDHWC";
    registry.add(pool);
    addVolumeGradientOps(registry);
}

} // namespace flowstep
