#include "engine/library/image/cropping.h"

#include "engine/graph/arithmetic.h"
#include "engine/graph/constant_value.h"
#include "engine/graph/graph.h"
#include "engine/library/array/generators.h"
#include "engine/library/array/joining.h"
#include "engine/library/array/reshaping.h"
#include "engine/library/array/slicing.h"
#include "engine/library/core/grouping.h"
#include "engine/library/flow/assertions.h"
#include "engine/library/image/image_checks.h"
#include "engine/library/image/pixel_count.h"
#include "engine/library/math/elementwise.h"
#include "engine/library/math/random.h"
#include "engine/library/math/reductions.h"

#include <array>
#include <limits>

namespace flowstep::library {
namespace {

struct Size {
    PixelCount height;
    PixelCount width;
};

Size sizeOfImages(Builder& b, Output batch) {
    const PartialShape& shape = batch.shape();
    const Outputs sizes = shape.isFullyKnown() ? Outputs() : unstack(b, shapeOf(b, batch), 0, 4);
    const auto side = [&](int axis) {
        return PixelCount(b,
                          shape.dim(axis) == unknownSize ? sizes[axis] : Operand(shape.dim(axis)));
    };
    return {side(1), side(2)};
}

/// Runs `change` in a scope of its own, on a batch that is known to have rank 4.
template <class Change>
Output inScopeAsBatch(Builder& b, std::string_view scopeName, const Operand& images,
                      Change change) {
    const NameScope scope(b, {}, scopeName);
    return asBatch(b, b.tensor(images, DType::Invalid, "image"), [&](Output batch) {
        b.graph().refineShape(batch, PartialShape::ofRank(4));
        return change(batch);
    });
}

Output withKnownSize(Builder& b, Output result, Output batch, const Size& size) {
    b.graph().refineShape(result, {batch.shape().dim(0), size.height.known().value_or(unknownSize),
                                   size.width.known().value_or(unknownSize), batch.shape().dim(3)});
    return result;
}

void requirePixels(const Size& size, Nodes& checks) {
    size.width.requirePositive("The target width must be above 0.", checks);
    size.height.requirePositive("The target height must be above 0.", checks);
}

void requireOffset(const Size& offset, Nodes& checks) {
    offset.width.requireAtLeast(0, "The offset from the left cannot be negative.", checks);
    offset.height.requireAtLeast(0, "The offset from the top cannot be negative.", checks);
}

/// The side of an image along `axis`, from its shape if need be.
PixelCount sideOf(Builder& b, Output images, int axis) {
    const std::int64_t size = images.shape().dim(axis);
    return {b, size == unknownSize ? itemOf(b, shapeOf(b, images), axis) : Operand(size)};
}

PixelCount marginFor(Builder& b, const PixelCount& side, double fraction) {
    if (const auto known = side.known())
        return {b, static_cast<std::int64_t>((*known - *known * fraction) / 2)};
    const Output whole = cast(b, side.operand(), DType::Float64);
    return {b, cast(b, truediv(b, sub(b, whole, mul(b, whole, fraction)), 2.0), DType::Int32)};
}

PixelCount twice(Builder& b, const PixelCount& margin) {
    return margin.known() ? margin + margin : PixelCount(b, mul(b, margin.operand(), 2));
}

Output asFloat(Builder& b, const PixelCount& extent, DType dtype = DType::Float32) {
    return cast(b, extent.operand(), dtype);
}

/// The largest size within `limit` that has the proportions of the images.
Output fittedSize(Builder& b, Output batch, Output limit) {
    const Size own = sizeOfImages(b, batch);
    const PartialShape known = constantValueAsShape(limit);
    const auto ratio = [&](int axis, const PixelCount& side) {
        const std::int64_t size = known.dim(axis);
        const Output wanted =
            asFloat(b, {b, size == unknownSize ? itemOf(b, limit, axis) : Operand(size)});
        return truediv(b, wanted, asFloat(b, side));
    };
    const Output scale = b.op("Minimum", {ratio(0, own.height), ratio(1, own.width)});
    const auto scaled = [&](const PixelCount& side) {
        return cast(b, b.op("Round", {mul(b, scale, asFloat(b, side))}), DType::Int32);
    };
    return b.tensor(Outputs{scaled(own.height), scaled(own.width)}, DType::Int32, "size");
}

} // namespace

Output cropToBox(Builder& b, const Operand& images, const Operand& top, const Operand& left,
                 const Operand& height, const Operand& width) {
    return inScopeAsBatch(b, "crop_to_bounding_box", images, [&](Output batch) {
        Nodes checks = imageChecks(b, batch);
        const Size own = sizeOfImages(b, batch);
        const Size offset{{b, top}, {b, left}};
        const Size size{{b, height}, {b, width}};
        requireOffset(offset, checks);
        requirePixels(size, checks);
        own.width.requireAtLeast(size.width + offset.width,
                                 "The box reaches beyond the image's right edge.", checks);
        own.height.requireAtLeast(size.height + offset.height,
                                  "The box reaches beyond the image's bottom.", checks);
        const Output checked = withDependencies(b, checks, batch);
        const Output begin = stackPixelCounts(b, {0, top, left, 0});
        return withKnownSize(
            b, slice(b, checked, begin, stackPixelCounts(b, {-1, height, width, -1})), batch, size);
    });
}

Output padToBox(Builder& b, const Operand& images, const Operand& top, const Operand& left,
                const Operand& height, const Operand& width) {
    return inScopeAsBatch(b, "pad_to_bounding_box", images, [&](Output batch) {
        Nodes checks = imageChecks(b, batch);
        const Size own = sizeOfImages(b, batch);
        const Size offset{{b, top}, {b, left}};
        const Size size{{b, height}, {b, width}};
        const PixelCount right = size.width - offset.width - own.width;
        const PixelCount bottom = size.height - offset.height - own.height;
        requireOffset(offset, checks);
        right.requireAtLeast(0, "The image reaches beyond the target's right edge.", checks);
        bottom.requireAtLeast(0, "The image reaches beyond the target's bottom.", checks);
        const Output checked = withDependencies(b, checks, batch);
        const Output margins =
            stackPixelCounts(b, {0, 0, top, bottom.operand(), left, right.operand(), 0, 0});
        return withKnownSize(b, pad(b, checked, reshape(b, margins, Ints{4, 2})), batch, size);
    });
}

Output cropOrPad(Builder& b, const Operand& images, const Operand& height, const Operand& width) {
    return inScopeAsBatch(b, "resize_image_with_crop_or_pad", images, [&](Output batch) {
        Nodes checks = imageChecks(b, batch);
        Size size{{b, height}, {b, width}};
        requirePixels(size, checks);
        const Output checked = withDependencies(b, checks, batch);
        for (PixelCount* side : {&size.height, &size.width})
            if (!side->known())
                *side = {b, withDependencies(b, checks, side->operand())};
        const Size own = sizeOfImages(b, checked);
        // For each axis: what is cut off before it, and what is added there.
        const auto offsets = [](const PixelCount& growth) {
            return std::array{(-growth).halfIfPositive(), growth.halfIfPositive()};
        };
        const auto left = offsets(size.width - own.width);
        const auto top = offsets(size.height - own.height);
        const Size kept{size.height.atMost(own.height), size.width.atMost(own.width)};
        const Output cropped = cropToBox(b, checked, top[0].operand(), left[0].operand(),
                                         kept.height.operand(), kept.width.operand());
        const Output padded = padToBox(b, cropped, top[1].operand(), left[1].operand(),
                                       size.height.operand(), size.width.operand());
        const Size reached = sizeOfImages(b, padded);
        Nodes lastChecks;
        reached.height.requireEqual(size.height, "The result has another height.", lastChecks);
        reached.width.requireEqual(size.width, "The result has another width.", lastChecks);
        return withDependencies(b, lastChecks, padded);
    });
}

Output centralCrop(Builder& b, const Operand& images, double fraction) {
    const NameScope scope(b, {}, "central_crop");
    const Output whole = b.tensor(images, DType::Invalid, "image");
    if (!(0 < fraction && fraction <= 1))
        fail(ErrorCode::Value, "The fraction must be above 0 and at most 1, not {}.", fraction);
    if (fraction == 1)
        return whole;
    checkedImages(b, whole);
    requireKnownRank(whole);
    const int first = isBatch(whole) ? 1 : 0;
    const Size own{sideOf(b, whole, first), sideOf(b, whole, first + 1)};
    const Size margin{marginFor(b, own.height, fraction), marginFor(b, own.width, fraction)};
    const Size size{own.height - twice(b, margin.height), own.width - twice(b, margin.width)};
    Operands begin{margin.height.operand(), margin.width.operand(), 0};
    Operands extent{size.height.operand(), size.width.operand(), -1};
    begin.insert(begin.begin(), first, 0);
    extent.insert(extent.begin(), first, -1);
    const Output corner = stackPixelCounts(b, begin);
    const Output cropped = slice(b, whole, corner, stackPixelCounts(b, extent));
    Dims dims(first, whole.shape().dim(0));
    dims.insert(dims.end(), {unknownSize, unknownSize, whole.shape().dim(-1)});
    b.graph().refineShape(cropped, dims);
    return cropped;
}

Output randomCrop(Builder& b, const Operand& x, const Operand& size, Seed seed, const Name& name) {
    const NameScope scope(b, name, "random_crop");
    const Output whole = b.tensor(x, DType::Invalid, "value");
    const Output wanted = b.tensor(size, DType::Int32, "size");
    const Output own = shapeOf(b, whole);
    const Node& fits = assertTrue(b, reduce(b, "All", b.op("GreaterEqual", {own, wanted})),
                                  {"The crop is larger than the tensor:", wanted, own});
    const Output checked = withDependencies(b, {&fits}, own);
    const Output choices = add(b, sub(b, checked, wanted), 1);
    const Output draws = randomUniform(
        b, shapeOf(b, checked), 0, std::numeric_limits<std::int32_t>::max(), DType::Int32, seed);
    return slice(b, whole, b.op("FloorMod", {draws, choices}, {}, "mod"), wanted, scope.name());
}

Output resizeImages(Builder& b, const Operand& images, const Operand& size,
                    const ResizeOptions& options, const Name& name) {
    constexpr std::array types{"ResizeBilinear", "ResizeNearestNeighbor", "ResizeBicubic",
                               "ResizeArea"};
    const NameScope scope(b, name, "resize");
    const Output given = b.tensor(images, DType::Invalid, "images");
    requireKnownRank(given);
    return asBatch(b, given, [&](Output batch) {
        Output wanted = b.tensorPreferring(size, DType::Int32, "size");
        if (wanted.dtype() != DType::Int32 || !wanted.shape().isCompatibleWith({2}))
            fail(ErrorCode::Value, "The size must be two int32 values: a height and a width.");
        if (const auto value = constantValue(wanted);
            value && std::ranges::min(value->toInts()) < 0)
            fail(ErrorCode::Value, "The size cannot be negative.");
        wanted = options.keepsAspect ? fittedSize(b, batch, wanted) : wanted;
        const PartialShape known = constantValueAsShape(wanted);
        if (known.isFullyKnown() && known == batch.shape().slice(1, 3))
            return batch;
        if (!options.method)
            fail(ErrorCode::Value, "The method is no tf.image.ResizeMethod.");
        return b.op(types.at(static_cast<std::size_t>(*options.method)), {batch, wanted},
                    {{"align_corners", options.alignsCorners}});
    });
}

Output resizeWithPad(Builder& b, const Operand& images, const Operand& height, const Operand& width,
                     const ResizeOptions& options) {
    return inScopeAsBatch(b, "resize_image_with_pad", images, [&](Output batch) {
        Nodes checks = imageChecks(b, batch);
        const Size size{{b, height}, {b, width}};
        requirePixels(size, checks);
        const Output checked = withDependencies(b, checks, batch);
        const Size sides = sizeOfImages(b, checked);
        const auto precise = [&](const PixelCount& side) {
            return asFloat(b, side, DType::Float64);
        };
        const std::array own{precise(sides.height), precise(sides.width)};
        const std::array wanted{precise(size.height), precise(size.width)};
        const Output ratio =
            b.op("Maximum", {truediv(b, own[1], wanted[1]), truediv(b, own[0], wanted[0])});
        const auto floored = [&](Output x) { return cast(b, b.op("Floor", {x}), DType::Int32); };
        Outputs inner;
        Outputs offset;
        for (const int axis : {0, 1}) {
            const Output side = truediv(b, own[axis], ratio);
            inner.push_back(floored(side));
            offset.push_back(
                b.op("Maximum", {0, floored(truediv(b, sub(b, wanted[axis], side), 2))}));
        }
        const Output padded = padToBox(b, resizeImages(b, checked, inner, options), offset[0],
                                       offset[1], height, width);
        // Unused, but it counts towards the seeds of later random ops.
        sizeOfImages(b, padded);
        return padded;
    });
}

} // namespace flowstep::library
