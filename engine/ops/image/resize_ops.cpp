#include "engine/ops/array/array_support.h"
#include "engine/ops/image/image_ops.h"
#include "engine/ops/image/resampling.h"

#include <array>

namespace flowstep {
namespace {

constexpr std::int64_t maxSide = 1 << 24;

Shapes resizedShape(const ShapeContext& c) {
    const PartialShape images = c.input(0).withRank(4);
    const PartialShape size = array::shapeInput(c, 1).withRank(2);
    return {{images.dim(0), size.dim(0), size.dim(1), images.dim(3)}};
}

Blends blendsOf(const KernelContext& k, ResizeMethod method, std::int64_t oldSize,
                std::int64_t newSize) {
    require(std::min(oldSize, newSize) > 0 && std::max(oldSize, newSize) <= maxSide,
            "A side of {} pixels cannot be resized to {}.", oldSize, newSize);
    const ResizeGrid grid{k.attr<bool>("align_corners"),
                          method != ResizeMethod::Area && k.attr<bool>("half_pixel_centers")};
    require(!grid.alignsCorners || !grid.hasHalfPixelCenters,
            "Choose either align_corners or half_pixel_centers.");
    return blendsFor(method, oldSize, newSize, grid);
}

Tensor takeNearest(const Tensor& images, int axis, const Blends& blends) {
    Ints indices;
    for (const auto& blend : blends)
        indices.push_back(blend[0].index);
    return takeAlong(images, axis, indices);
}

template <ResizeMethod method>
void resize(KernelContext& k) {
    const Shape shape = k.inferShape();
    require(shape[3] > 0, "The images have no channels.");
    Tensor images = k.input(0).cast(k.outputDType(0));
    for (const int axis : {2, 1})
        images = (method == ResizeMethod::Nearest ? takeNearest : blendAlong)(
            images, axis, blendsOf(k, method, images.dim(axis), shape[axis]));
    k.setOutput(0, std::move(images));
}

template <ResizeMethod method>
void spreadBack(KernelContext& k) {
    const Shape shape = k.inferShape();
    Tensor sums =
        k.input(0).dtype() == DType::Float64 ? k.input(0) : k.input(0).cast(DType::Float32);
    for (const int axis : {1, 2})
        sums =
            spreadAlong(sums, axis, blendsOf(k, method, shape[axis], sums.dim(axis)), shape[axis]);
    k.setOutput(0, sums.cast(k.outputDType(0)));
}

Gradients resizeGradient(GradientContext& c) {
    const Output images = c.input(0);
    const std::string type(c.node().type());
    const DType dtype = images.dtype();
    if (!isFloating(dtype) || (type == "ResizeBicubic" && dtype == DType::Float16))
        return {};
    Operand original = images;
    if (const PartialShape size = images.shape().withRank(4).slice(1, 3);
        type == "ResizeNearestNeighbor")
        original = size.isFullyKnown()
                       ? Operand(size.dims())
                       : c.op("StridedSlice", {c.op("Shape", {images}), Ints{1}, Ints{3}, Ints{1}});
    return {c.op(type + "Grad", {c.upstream(), original}, c.node().attrs)};
}

/// In the order of ResizeMethod.
constexpr std::array<std::string_view, 4> resizeAttributes{
    "T: {floating, int8, int16, index, uint8, uint16}; align_corners: bool = false; "
    "half_pixel_centers: bool = false",
    "T: {float16, float32, float64, int8, int16, index, uint8, uint16}; "
    "align_corners: bool = false; half_pixel_centers: bool = false",
    "T: {float16, float32, float64, int8, int16, index, uint8, uint16}; "
    "align_corners: bool = false; half_pixel_centers: bool = false",
    "T: {float16, float32, float64, int8, int16, index, uint8, uint16}; "
    "align_corners: bool = false"};
constexpr std::array<std::string_view, 3> resizeGradAttributes{
    "T: {floating}; align_corners: bool = false; half_pixel_centers: bool = false",
    "T: {float16, float32, float64, int8, int32, uint8}; align_corners: bool = false; "
    "half_pixel_centers: bool = false",
    "T: {float32, float64}; align_corners: bool = false; half_pixel_centers: bool = false"};

template <ResizeMethod method>
constexpr OpDef resizeOp(std::string_view type, std::string_view explanation) {
    return {
        .type = type,
        .explanation = explanation,
        .signature = method == ResizeMethod::Nearest
                         ? "images: T, size: int32 -> resized_images: T"
                         : "images: T, size: int32 -> resized_images: float32",
        .attributes = resizeAttributes[static_cast<std::size_t>(method)],
        .shape = resizedShape,
        .kernel = resize<method>,
        .gradient = method == ResizeMethod::Area ? nullptr : resizeGradient,
    };
}

Shapes originalShape(const ShapeContext& c) {
    const PartialShape gradients = c.input(0).withRank(4);
    return {c.input(1).merged({gradients.dim(0), unknownSize, unknownSize, gradients.dim(3)})};
}

template <ResizeMethod method>
constexpr OpDef resizeGradOp(std::string_view type) {
    constexpr bool takesSize = method == ResizeMethod::Nearest;
    return {
        .type = type,
        .explanation = "Sends the gradient of each resized pixel back to those it was made from.",
        .signature = takesSize ? "grads: T, size: int32 -> output: T"
                               : "grads: float32, original_image: T -> output: T",
        .attributes = resizeGradAttributes[static_cast<std::size_t>(method)],
        .shape = takesSize ? resizedShape : originalShape,
        .kernel = spreadBack<method>,
    };
}

} // namespace

void addResizeOps(OpRegistry& registry) {
    using enum ResizeMethod;
    registry.add(
        resizeOp<Bilinear>("ResizeBilinear", "Resizes images, blending the four nearest pixels."));
    registry.add(
        resizeOp<Nearest>("ResizeNearestNeighbor", "Resizes images, copying the nearest pixel."));
    registry.add(resizeOp<Bicubic>(
        "ResizeBicubic", "Resizes images, fitting curves to the sixteen nearest pixels."));
    registry.add(resizeOp<Area>("ResizeArea",
                                "Resizes images, averaging the area that each new pixel covers."));
    registry.add(resizeGradOp<Bilinear>("ResizeBilinearGrad"));
    registry.add(resizeGradOp<Nearest>("ResizeNearestNeighborGrad"));
    registry.add(resizeGradOp<Bicubic>("ResizeBicubicGrad"));
}

} // namespace flowstep
