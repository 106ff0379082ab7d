#include "engine/ops/array/array_support.h"
#include "engine/ops/image/box.h"
#include "engine/ops/image/image_ops.h"
#include "engine/ops/image/resampling.h"

#include <array>
#include <cmath>

namespace flowstep {
namespace {

using Color = std::array<float, 4>;

constexpr std::array<Color, 10> palette{{{1, 1, 0, 1},
                                         {0, 0, 1, 1},
                                         {1, 0, 0, 1},
                                         {0, 1, 0, 1},
                                         {0.5, 0, 0.5, 1},
                                         {0.5, 0.5, 0, 1},
                                         {0.5, 0, 0, 1},
                                         {0, 0, 0.5, 1},
                                         {0, 1, 1, 1},
                                         {1, 0, 1, 1}}};

/// Anything beyond the edges counts as just beyond them.
std::int64_t pixelAt(float fraction, std::int64_t size) {
    const float position = fraction * static_cast<float>(size - 1);
    return position > -1 ? static_cast<std::int64_t>(std::min(position, static_cast<float>(size)))
                         : -1;
}

void drawOutline(Tensor& images, std::int64_t image, const Box& box, const Color& color) {
    const std::int64_t height = images.dim(1);
    const std::int64_t width = images.dim(2);
    const std::int64_t channels = images.dim(3);
    const auto paint = [&](std::int64_t row, std::int64_t column) {
        if (0 <= row && row < height && 0 <= column && column < width)
            std::copy_n(color.begin(), channels,
                        &images.mutableValues<float>()[((image * height + row) * width + column) *
                                                       channels]);
    };
    const std::int64_t top = pixelAt(box.top, height);
    const std::int64_t bottom = pixelAt(box.bottom, height);
    const std::int64_t left = pixelAt(box.left, width);
    const std::int64_t right = pixelAt(box.right, width);
    for (std::int64_t row = top; row <= bottom && left <= right; ++row) {
        const bool isEdge = row == top || row == bottom || left == right;
        for (std::int64_t column = left; column <= right; column += isEdge ? 1 : right - left)
            paint(row, column);
    }
}

void drawBoxes(KernelContext& k) {
    const Shape shape = k.inferShape();
    require(shape[3] <= 4, "The images must have at most 4 channels, not {}.", shape[3]);
    Tensor images = k.input(0).clone().cast(DType::Float32);
    const std::int64_t count = k.input(1).dim(1);
    for (std::int64_t image = 0; image < shape[0]; ++image)
        for (std::int64_t index = 0; index < count; ++index) {
            Color color = palette[index % palette.size()];
            color[0] = shape[3] == 1 ? 1 : color[0];
            drawOutline(images, image, Box::at(k.input(1), image * count + index), color);
        }
    k.setOutput(0, images.cast(k.outputDType(0)));
}

constexpr OpDef drawOp{
    .type = "DrawBoundingBoxes",
    .explanation = "Draws the outlines of boxes on copies of images.",
    .signature = "images: T, boxes: float32 -> output: T",
    .attributes = "T: {float16, float32} = float32",
    .shape =
        [](const ShapeContext& c) {
            const PartialShape images = c.input(0).withRank(4);
            c.input(1).merged({images.dim(0), unknownSize, 4});
            return Shapes{images};
        },
    .kernel = drawBoxes,
    .gradient = noGradient,
};

/// Samples evenly from one edge of a box to the other. Beyond the image lies index `size`.
Blends blendsAcross(float from, float to, std::int64_t size, std::int64_t count, bool isNearest) {
    const auto last = static_cast<float>(size - 1);
    const float step = count > 1 ? (to - from) * last / static_cast<float>(count - 1) : 0;
    const float start = (count > 1 ? from : (from + to) / 2) * last;
    Blends blends(count, {{size, 1}});
    for (std::int64_t pixel = 0; pixel < count; ++pixel) {
        const float position = start + static_cast<float>(pixel) * step;
        if (0 <= position && position <= last)
            blends[pixel] = linearBlend(isNearest ? std::round(position) : position);
    }
    return blends;
}

void cropAndResize(KernelContext& k) {
    Tensor& crops = k.allocateOutput(0, k.inferShape());
    const auto& method = k.attr<std::string>("method");
    require(method == "bilinear" || method == "nearest", "'{}' is no method to resize by.", method);
    const Shape& shape = k.input(0).shape();
    const auto beyond = static_cast<float>(k.attr<double>("extrapolation_value"));
    Tensor framed = filledWith(Tensor::scalar(beyond), {shape[1] + 1, shape[2] + 1, shape[3]});
    const View inner = View::of(framed.shape()).narrowed(0, 0, shape[1]).narrowed(1, 0, shape[2]);
    for (std::int64_t index = 0; index < crops.dim(0); ++index) {
        const std::int64_t image = k.input(2).values<std::int32_t>()[index];
        paste(takeAlong(k.input(0), 0, Ints{image}).cast(DType::Float32), framed, inner);
        const Box box = Box::at(k.input(1), index);
        const bool isNearest = method == "nearest";
        const Tensor columns = blendAlong(
            framed, 1, blendsAcross(box.left, box.right, shape[2], crops.dim(2), isNearest));
        const Tensor crop = blendAlong(
            columns, 0, blendsAcross(box.top, box.bottom, shape[1], crops.dim(1), isNearest));
        copyElements(crop, 0, crops, index * crop.size(), crop.size());
    }
}

/// The number of boxes in input `index`, which has one item each in the next input.
std::int64_t boxCount(const ShapeContext& c, int index) {
    return c.input(index).merged({c.input(index + 1).withRank(1).dim(0), 4}).dim(0);
}

constexpr OpDef cropAndResizeOp{
    .type = "CropAndResize",
    .explanation = "Cuts boxes out of images, and resizes all of them to one size.",
    .signature = "image: T, boxes: float32, box_ind: int32, crop_size: int32 -> crops: float32",
    .attributes = "T: {real}; method: string = bilinear; extrapolation_value: float = 0",
    .shape =
        [](const ShapeContext& c) {
            const PartialShape size = array::shapeInput(c, 3).withRank(2);
            return Shapes{
                {boxCount(c, 1), size.dim(0), size.dim(1), c.input(0).withRank(4).dim(3)}};
        },
    .kernel = cropAndResize,
};

void keepBestBoxes(KernelContext& k) {
    boxCount(ShapeContext(k.node(), &k), 0);
    const auto scores = k.input(1).values<float>();
    Ints candidates;
    for (std::int64_t index = 0; index < std::ssize(scores); ++index)
        if (scores[index] > k.input(4).item<float>())
            candidates.push_back(index);
    std::ranges::stable_sort(candidates, std::greater(), [&](auto index) { return scores[index]; });

    const auto limit = k.input(3).item<float>();
    Ints kept;
    for (const std::int64_t candidate : candidates) {
        const Box box = Box::at(k.input(0), candidate).upright();
        const auto hides = [&](std::int64_t better) {
            const Box other = Box::at(k.input(0), better).upright();
            const float shared = box.overlap(other).area();
            return shared / (box.area() + other.area() - shared) > limit;
        };
        if (std::ssize(kept) < k.input(2).toInt() && std::ranges::none_of(kept, hides))
            kept.push_back(candidate);
    }
    k.setOutput(0, Tensor::fromInts(kept));
}

constexpr OpDef suppressionOp{
    .type = "NonMaxSuppressionV3",
    .explanation = "Picks boxes from the best score down, passing over those that overlap a pick.",
    .signature = "boxes: T, scores: T, max_output_size: int32, iou_threshold: float32, "
                 "score_threshold: float32 -> selected_indices: int32",
    .attributes = "T: {float32} = float32",
    .shape =
        [](const ShapeContext& c) {
            boxCount(c, 0);
            return Shapes{PartialShape::ofRank(1)};
        },
    .kernel = keepBestBoxes,
    .gradient = noGradient,
};

} // namespace

void addBoxOps(OpRegistry& registry) {
    for (const OpDef& op : {drawOp, cropAndResizeOp, suppressionOp})
        registry.add(op);
}

} // namespace flowstep
