#include "engine/graph/signature.h"
#include "engine/ops/array/array_support.h"
#include "engine/ops/image/box.h"
#include "engine/ops/image/image_ops.h"
#include "engine/ops/image/resampling.h"

#include <array>
#include <cmath>
#include <numeric>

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

/// Those of input 2, if it has any.
std::vector<Color> colorsFor(const KernelContext& k, std::int64_t channels) {
    std::vector<Color> colors;
    if (k.inputCount() > 2) {
        const Tensor& given = k.input(2);
        require(given.rank() == 2 && given.dim(1) >= channels,
                "The colors must be rows of at least {} values, not of shape {}.", channels,
                given.shape());
        for (std::int64_t row = 0; row < given.dim(0); ++row)
            std::copy_n(&given.values<float>()[row * given.dim(1)], channels,
                        colors.emplace_back().begin());
    }
    if (colors.empty())
        for (Color color : palette)
            colors.push_back(channels == 1 ? Color{1} : color);
    return colors;
}

void drawBoxes(KernelContext& k) {
    const Shape shape = k.inferShape();
    require(k.input(1).dim(0) == shape[0], "There are boxes for {} images, not {}.",
            k.input(1).dim(0), shape[0]);
    const std::vector<Color> colors = colorsFor(k, shape[3]);
    Tensor images = k.input(0).clone().cast(DType::Float32);
    const std::int64_t count = k.input(1).dim(1);
    for (std::int64_t image = 0; image < shape[0]; ++image)
        for (std::int64_t index = 0; index < count; ++index)
            drawOutline(images, image, Box::at(k.input(1), image * count + index),
                        colors[index % colors.size()]);
    k.setOutput(0, images.cast(k.outputDType(0)));
}

constexpr OpDef drawOp{
    .type = "DrawBoundingBoxes",
    .explanation = "Draws the outlines of boxes on copies of images.",
    .signature = "images: T, boxes: float32 -> output: T",
    .attributes = "T: {float16, float32} = float32",
    .shape =
        [](const ShapeContext& c) {
            const std::int64_t channels = c.input(0).withRank(4).dim(3);
            require(channels == unknownSize || channels == 1 || channels == 3 || channels == 4,
                    "The images must have 1, 3 or 4 channels, not {}.", channels);
            c.input(1).merged({unknownSize, unknownSize, 4});
            return shapeOfFirstInput(c);
        },
    .kernel = drawBoxes,
    .gradient = noGradient,
};

/// The samples from one edge of a box to the other that lie within the image. They are adjacent.
struct BoxSamples {
    BoxSamples(float from, float to, std::int64_t size, std::int64_t count, bool isNearest) {
        const auto last = static_cast<float>(size - 1);
        const float step = count > 1 ? (to - from) * last / static_cast<float>(count - 1) : 0;
        const float start = (count > 1 ? from : (from + to) / 2) * last;
        for (std::int64_t pixel = 0; pixel < count; ++pixel) {
            const float position = start + static_cast<float>(pixel) * step;
            if (!(0 <= position && position <= last))
                continue;
            first = blends.empty() ? pixel : first;
            blends.push_back(linearBlend(isNearest ? std::round(position) : position));
        }
    }

    std::int64_t first = 0;
    Blends blends;
};

void cropAndResize(KernelContext& k) {
    const Shape size = k.inferShape();
    const Shape& shape = k.input(0).shape();
    require(std::min({shape[1], shape[2], size[1], size[2]}) > 0,
            "Images of shape {} cannot give crops of shape {}.", shape, size);
    const bool isNearest = k.attr<std::string>("method") == "nearest";
    const auto beyond = static_cast<float>(k.attr<double>("extrapolation_value"));
    Tensor crops = filledWith(Tensor::scalar(beyond), size);
    for (std::int64_t index = 0; index < size[0]; ++index) {
        const std::int64_t image = k.input(2).values<std::int32_t>()[index];
        if (image < 0 || image >= shape[0])
            fail(ErrorCode::OutOfRange, "Box {} is for image {}, but there are {} images.", index,
                 image, shape[0]);
        const Box box = Box::at(k.input(1), index);
        const BoxSamples rows(box.top, box.bottom, shape[1], size[1], isNearest);
        const BoxSamples columns(box.left, box.right, shape[2], size[2], isNearest);
        if (rows.blends.empty() || columns.blends.empty())
            continue;
        const Tensor pixels = k.input(0).row(image).cast(DType::Float32);
        paste(blendAlong(blendAlong(pixels, 1, columns.blends), 0, rows.blends), crops,
              View::of(size)
                  .narrowed(0, index, 1)
                  .narrowed(1, rows.first, std::ssize(rows.blends))
                  .narrowed(2, columns.first, std::ssize(columns.blends)));
    }
    k.setOutput(0, std::move(crops));
}

/// The number of boxes in input `index`, which has one item each in the next input.
std::int64_t boxCount(const ShapeContext& c, int index) {
    return c.input(index).merged({c.input(index + 1).withRank(1).dim(0), 4}).dim(0);
}

/// Calls `visit` with the number of each box, its image and its samples, unless it has none.
void forEachCrop(const KernelContext& k, int boxesInput, const Shape& images,
                 const std::function<void(std::int64_t, std::int64_t, const BoxSamples&,
                                          const BoxSamples&)>& visit) {
    const Shape& crops = k.input(0).shape();
    const bool isNearest = k.attr<std::string>("method") == "nearest";
    require(crops.rank() == 4 && images.rank() == 4 && crops[3] == images[3] &&
                k.input(boxesInput + 1).size() == crops[0],
            "Gradients of shape {} do not fit images of shape {} and their boxes.", crops, images);
    for (std::int64_t index = 0; index < crops[0]; ++index) {
        const std::int64_t image = k.input(boxesInput + 1).values<std::int32_t>()[index];
        if (image < 0 || image >= images[0])
            fail(ErrorCode::OutOfRange, "Box {} is for image {}, but there are {} images.", index,
                 image, images[0]);
        const Box box = Box::at(k.input(boxesInput), index);
        const BoxSamples rows(box.top, box.bottom, images[1], crops[1], isNearest);
        const BoxSamples columns(box.left, box.right, images[2], crops[2], isNearest);
        if (!rows.blends.empty() && !columns.blends.empty())
            visit(index, image, rows, columns);
    }
}

Tensor sampledPart(const Tensor& crops, std::int64_t index, const BoxSamples& rows,
                   const BoxSamples& columns) {
    const View view = View::of(crops.shape())
                          .narrowed(0, index, 1)
                          .narrowed(1, rows.first, std::ssize(rows.blends))
                          .narrowed(2, columns.first, std::ssize(columns.blends));
    return copyOf(crops, view, view.shape.from(1));
}

void spreadCrops(KernelContext& k) {
    Tensor images = Tensor::zeros(DType::Float32, k.inferShape());
    forEachCrop(k, 1, images.shape(),
                [&](std::int64_t index, std::int64_t image, const BoxSamples& rows,
                    const BoxSamples& columns) {
                    const Tensor part = sampledPart(k.input(0), index, rows, columns);
                    array::combineRows(array::Combine::Add, images, {image},
                                       spreadAlong(spreadAlong(part, 0, rows.blends, images.dim(1)),
                                                   1, columns.blends, images.dim(2)));
                });
    k.setOutput(0, images.cast(k.outputDType(0)));
}

/// How each sample changes as the first edge of its box moves, or else the second.
Blends slopesOf(const BoxSamples& samples, std::int64_t size, std::int64_t count,
                bool isSecondEdge) {
    Blends slopes;
    for (const Blend& blend : samples.blends) {
        const float along = count > 1 ? static_cast<float>(samples.first + std::ssize(slopes)) /
                                            static_cast<float>(count - 1)
                                      : 0.5F;
        const float rate = (isSecondEdge ? along : 1 - along) * static_cast<float>(size - 1);
        slopes.push_back({{blend.front().index, -rate}, {blend.back().index, rate}});
    }
    return slopes;
}

void moveCrops(KernelContext& k) {
    Tensor boxes = Tensor::zeros(DType::Float32, k.inferShape());
    const Shape& images = k.input(1).shape();
    forEachCrop(k, 2, images,
                [&](std::int64_t index, std::int64_t image, const BoxSamples& rows,
                    const BoxSamples& columns) {
                    const Tensor pixels = k.input(1).row(image).cast(DType::Float32);
                    const Tensor upstream = sampledPart(k.input(0), index, rows, columns);
                    for (int edge = 0; edge < 4; ++edge) {
                        const Blends down =
                            edge % 2 == 0 ? slopesOf(rows, images[1], k.input(0).dim(1), edge > 1)
                                          : rows.blends;
                        const Blends across = edge % 2 == 1 ? slopesOf(columns, images[2],
                                                                       k.input(0).dim(2), edge > 1)
                                                            : columns.blends;
                        const Tensor slopes = blendAlong(blendAlong(pixels, 1, across), 0, down);
                        boxes.mutableValues<float>()[index * 4 + edge] = std::inner_product(
                            slopes.values<float>().begin(), slopes.values<float>().end(),
                            upstream.values<float>().begin(), 0.0F);
                    }
                });
    k.setOutput(0, std::move(boxes));
}

constexpr OpDef cropImageGradOp{
    .type = "CropAndResizeGradImage",
    .explanation = "Sends the gradients of crops back to the images that they were cut from.",
    .signature = "grads: float32, boxes: float32, box_ind: int32, image_size: int32 -> output: T",
    .attributes = "T: {float16, float32, float64}; method: string {bilinear, nearest} = bilinear",
    .shape =
        [](const ShapeContext& c) {
            boxCount(c, 1);
            return Shapes{array::shapeInput(c, 3).withRank(4)};
        },
    .kernel = spreadCrops,
};

constexpr OpDef cropBoxesGradOp{
    .type = "CropAndResizeGradBoxes",
    .explanation = "Sends the gradients of crops back to the edges of their boxes.",
    .signature = "grads: float32, image: T, boxes: float32, box_ind: int32 -> output: float32",
    .attributes = "T: {float16, float32, float64, int8, int16, index, uint8, uint16}; method: "
                  "string {bilinear} = bilinear",
    .shape =
        [](const ShapeContext& c) {
            return Shapes{{boxCount(c, 2), 4}};
        },
    .kernel = moveCrops,
};

Gradients cropGradients(GradientContext& c) {
    Gradient byImage;
    if (const DType dtype = c.input(0).dtype(); isFloating(dtype))
        byImage =
            c.op("CropAndResizeGradImage",
                 {c.upstream(), c.input(1), c.input(2), compose::shapeOf(c.builder(), c.input(0))},
                 {{"T", dtype}, {"method", c.attr<std::string>("method")}});
    return {byImage,
            c.op("CropAndResizeGradBoxes", {c.upstream(), c.input(0), c.input(1), c.input(2)})};
}

constexpr OpDef cropAndResizeOp{
    .type = "CropAndResize",
    .explanation = "Cuts boxes out of images, and resizes all of them to one size.",
    .signature = "image: T, boxes: float32, box_ind: int32, crop_size: int32 -> crops: float32",
    .attributes = "T: {float16, float32, float64, int8, int16, index, uint8, uint16}; "
                  "method: string {bilinear, nearest} = bilinear; extrapolation_value: float = 0",
    .shape =
        [](const ShapeContext& c) {
            const PartialShape size = array::shapeInput(c, 3).withRank(2);
            return Shapes{
                {boxCount(c, 1), size.dim(0), size.dim(1), c.input(0).withRank(4).dim(3)}};
        },
    .kernel = cropAndResize,
    .gradient = cropGradients,
};

/// Later versions of the op also give the scores and the count, and may pad with zeros.
void giveKeptBoxes(KernelContext& k, Ints kept) {
    const std::int64_t count = std::ssize(kept);
    const Tensor scores = takeAlong(k.input(1), 0, kept);
    if (k.outputCount() > 1) {
        if (k.attr<bool>("pad_to_max_output_size"))
            kept.resize(std::max(count, k.input(2).toInt()));
        k.setOutput(k.outputCount() - 1, Tensor::scalar(static_cast<std::int32_t>(count)));
    }
    k.setOutput(0, Tensor::fromInts(kept));
    if (k.outputCount() > 2) {
        Tensor padded = Tensor::zeros(scores.dtype(), {std::ssize(kept)});
        copyElements(scores, 0, padded, 0, count);
        k.setOutput(1, std::move(padded));
    }
}

void keepBestBoxes(KernelContext& k) {
    k.validate();
    // The first two versions of the op lack the last inputs.
    const auto limit = static_cast<float>(k.inputCount() > 3 ? k.input(3).toDouble()
                                                             : k.attr<double>("iou_threshold"));
    const double leastScore =
        k.inputCount() > 4 ? k.input(4).toDouble() : std::numeric_limits<float>::lowest();
    if (k.inputCount() > 5 && k.input(5).toDouble() != 0)
        fail(ErrorCode::Unimplemented, "Flowstep runs this op only with a soft_nms_sigma of 0.");
    require(0 <= limit && limit <= 1, "The iou_threshold must be from 0 to 1, not {}.", limit);
    const Tensor boxes = k.input(0).cast(DType::Float32);
    const Tensor scores = k.input(1).cast(DType::Float32);
    // A binary heap that compares scores alone breaks ties as TensorFlow does.
    const auto scoreOf = [&](std::int64_t index) { return scores.values<float>()[index]; };
    Ints candidates;
    for (std::int64_t index = 0; index < scores.size(); ++index) {
        if (scoreOf(index) > leastScore) {
            candidates.push_back(index);
            std::ranges::push_heap(candidates, {}, scoreOf);
        }
    }
    Ints kept;
    // A negative count is never reached, and so sets no limit.
    for (; !candidates.empty() && std::ssize(kept) != k.input(2).toInt(); candidates.pop_back()) {
        std::ranges::pop_heap(candidates, {}, scoreOf);
        const Box box = Box::at(boxes, candidates.back()).upright();
        const auto hides = [&](std::int64_t better) {
            const Box other = Box::at(boxes, better).upright();
            const float shared = box.overlap(other).area();
            return shared / (box.area() + other.area() - shared) > limit;
        };
        if (std::ranges::none_of(kept, hides))
            kept.push_back(candidates.back());
    }
    giveKeptBoxes(k, std::move(kept));
}

constexpr OpDef suppressionOp{
    .type = "NonMaxSuppressionV3",
    .explanation = "Picks boxes from the best score down, passing over those that overlap a pick.",
    .signature = "boxes: T, scores: T, max_output_size: int32, iou_threshold: float32, "
                 "score_threshold: float32 -> selected_indices: int32",
    .attributes = "T: {float16, float32} = float32",
    .shape =
        [](const ShapeContext& c) {
            boxCount(c, 0);
            for (int setting = 2; setting < c.inputCount(); ++setting)
                c.input(setting).withRank(0);
            Shapes shapes(c.node().outputCount(), PartialShape::ofRank(1));
            if (shapes.size() > 1)
                shapes.back() = PartialShape::scalar();
            return shapes;
        },
    .kernel = keepBestBoxes,
    .gradient = noGradient,
};

} // namespace

void addBoxOps(OpRegistry& registry) {
    OpDef coloredDrawOp = drawOp;
    coloredDrawOp.type = "DrawBoundingBoxesV2";
    coloredDrawOp.signature = "images: T, boxes: float32, colors: float32 -> output: T";
    coloredDrawOp.gradient = nullptr;
    for (const OpDef& op : {drawOp, coloredDrawOp, cropAndResizeOp, suppressionOp})
        registry.add(op);
    registry.add(array::respelled(
        suppressionOp, "NonMaxSuppression",
        "boxes: float32, scores: float32, max_output_size: int32 -> selected_indices: int32",
        "iou_threshold: float = 0.5"));
    registry.add(array::respelled(suppressionOp, "NonMaxSuppressionV2",
                                  "boxes: T, scores: T, max_output_size: int32, iou_threshold: "
                                  "float32 -> selected_indices: int32",
                                  suppressionOp.attributes));
    OpDef countingOp = array::respelled(
        suppressionOp, "NonMaxSuppressionV4",
        "boxes: T, scores: T, max_output_size: int32, iou_threshold: float32, score_threshold: "
        "float32 -> selected_indices: int32, valid_outputs: int32",
        "T: {float16, float32} = float32; pad_to_max_output_size: bool = false");
    countingOp.gradient = nullptr;
    registry.add(cropImageGradOp);
    registry.add(cropBoxesGradOp);
    registry.add(countingOp);
}

void addLaterBoxOps(OpRegistry& registry) {
    registry.add(array::respelled(
        suppressionOp, "NonMaxSuppressionV5",
        "boxes: T, scores: T, max_output_size: int32, iou_threshold: T, score_threshold: T, "
        "soft_nms_sigma: T -> selected_indices: int32, selected_scores: T, valid_outputs: int32",
        registry.at("NonMaxSuppressionV4").attributes));
}

} // namespace flowstep
