#include "engine/ops/math/matrix_product.h"
#include "engine/ops/nn/kernel_support.h"
#include "engine/ops/nn/nn_ops.h"
#include "engine/ops/nn/window.h"

#include <limits>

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
    explicit VolumeWindow(const ShapeContext& c) {
        const PartialShape input = c.input(0).withRank(5);
        const bool hasFilter = c.inputCount() > 1;
        const PartialShape filter = hasFilter ? c.input(1).withRank(5) : PartialShape();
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

} // namespace

void addVolumeOps(OpRegistry& registry) {
    registry.add({.type = "Conv3D",
                  .explanation = "Slides filters through each volume; each gives one channel.",
                  .signature = "input: T, filter: T -> output: T",
                  .attributes =
                      "T: {floating}; strides: list(int) >= 5; padding: string {SAME, VALID}; "
                      "data_format: string == NDHWC; dilations: list(int) = [1, 1, 1, 1, 1]",
                  .shape = volumeShape,
                  .kernel = convolveVolumes});
    OpDef pool{.type = "MaxPool3D",
               .explanation = "Shrinks volumes by keeping the largest value in each window.",
               .signature = "input: T -> output: T",
               .attributes =
                   "T: {float16, float32}; ksize: list(int) >= 5; strides: list(int) >= 5; "
                   "padding: string {SAME, VALID}; data_format: string == NDHWC",
               .shape = volumeShape,
               .kernel = poolVolumes};
    registry.add(pool);
    pool.type = "AvgPool3D";
    pool.explanation = "Shrinks volumes by taking the mean of each window.";
    pool.attributes = "T: {floating}; ksize: list(int) >= 5; strides: list(int) >= 5; "
                      "padding: string {SAME, VALID}; data_format: string == NDHWC";
    registry.add(pool);
}

} // namespace flowstep
