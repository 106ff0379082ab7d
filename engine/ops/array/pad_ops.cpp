#include "engine/ops/array/array_support.h"

#include <algorithm>

namespace flowstep {
namespace {

using namespace array;

/// `shape` with margins, a pair per axis from `firstAxis` on, added (sign 1) or cut off (sign -1).
PartialShape withMargins(PartialShape shape, const Ints& margins, int sign, int firstAxis = 0) {
    for (std::size_t pair = 0; pair < margins.size(); pair += 2) {
        require(margins[pair] >= 0 && margins[pair + 1] >= 0, "Paddings must be non-negative.");
        const int axis = firstAxis + static_cast<int>(pair / 2);
        const std::int64_t both = sumOf(margins[pair], margins[pair + 1]);
        const std::int64_t size = shape.dim(axis);
        if (size == unknownSize)
            continue;
        require(sign > 0 || both <= size, "{} cannot be cut from an axis of size {}.", both, size);
        shape = withSize(shape, axis, sign > 0 ? sumOf(size, both) : size - both);
    }
    return shape;
}

/// The part of a tensor of shape `padded` that lies within the margins.
View withinMargins(const Shape& padded, const Ints& margins, int firstAxis = 0) {
    View view = View::of(padded);
    for (std::size_t pair = 0; pair < margins.size(); pair += 2) {
        const int axis = firstAxis + static_cast<int>(pair / 2);
        view = view.narrowed(axis, margins[pair], padded[axis] - margins[pair] - margins[pair + 1]);
    }
    return view;
}

template <int sign>
Shapes paddedShape(const ShapeContext& c) {
    const std::int64_t rank = c.input(1).merged({c.input(0).rank(), 2}).dim(0);
    if (rank == unknownSize)
        return Shapes(1);
    const PartialShape input = c.input(0).withRank(rank);
    const auto margins = c.ints(1);
    return {margins ? withMargins(input, *margins, sign) : rankOnly(input)};
}

void pad(KernelContext& k) {
    const Shape shape = k.inferShape();
    if (shape == k.input(0).shape())
        return k.forward(0, 0);
    Tensor result =
        k.inputCount() > 2 ? filledWith(k.input(2), shape) : Tensor::zeros(k.outputDType(0), shape);
    paste(k.input(0), result, withinMargins(shape, k.input(1).toInts()));
    k.setOutput(0, std::move(result));
}

constexpr OpDef padOp{
    .type = "Pad",
    .explanation = "Surrounds a tensor with margins of one value, by default zero.",
    .signature = "input: T, paddings: Tpaddings -> output: T",
    .attributes = "T: type; Tpaddings: {index} = int32",
    .shape = paddedShape<1>,
    .kernel = pad,
    .gradient =
        [](GradientContext& c) {
            Builder& b = c.builder();
            const Output column =
                compose::stack(b, Operand::list({compose::rankOf(b, c.input(0)), 1}));
            const Output before =
                compose::reshape(b, compose::slice(b, c.input(1), Ints{0, 0}, column), Ints{-1});
            const Output sizes = sizesOf(c, c.input(0), before.dtype());
            return Gradients{c.op("Slice", {c.upstream(), before, sizes})};
        },
};

/// For each index of a mirrored axis, the index that it copies.
Ints mirroredIndices(const KernelContext& k, int axis, std::int64_t size) {
    const auto& mode = k.attr<std::string>("mode");
    const std::int64_t skipped = mode == "REFLECT" ? 1 : 0;
    const Ints margins = k.input(1).toInts();
    const std::int64_t before = margins[2 * axis];
    const std::int64_t after = margins[2 * axis + 1];
    require(std::max(before, after) <= std::max<std::int64_t>(size - skipped, 0),
            "Paddings of {} and {} are too wide to mirror an axis of size {}.", before, after,
            size);
    Ints indices;
    for (std::int64_t index = -before; index < size + after; ++index)
        indices.push_back(index < 0      ? skipped - 1 - index
                          : index < size ? index
                                         : 2 * size - 1 - skipped - index);
    return indices;
}

void mirror(KernelContext& k) {
    const Shape shape = k.inferShape();
    Tensor result = k.input(0);
    for (int axis = 0; axis < shape.rank() && result.size() > 0; ++axis)
        if (shape[axis] != result.dim(axis))
            result = takeAlong(result, axis, mirroredIndices(k, axis, result.dim(axis)));
    k.setOutput(0, result.reshaped(shape));
}

void foldMirrored(KernelContext& k) {
    const Shape shape = k.inferShape();
    Tensor result = k.input(0);
    for (int axis = 0; axis < shape.rank() && result.size() > 0; ++axis) {
        const Ints indices = mirroredIndices(k, axis, shape[axis]);
        Ints rows;
        for (std::int64_t block = 0; block < shape.slice(0, axis).elementCount(); ++block)
            for (const std::int64_t index : indices)
                rows.push_back(block * shape[axis] + index);
        Tensor sums =
            Tensor::zeros(result.dtype(), withSize(result.shape(), axis, shape[axis]).toShape());
        combineRows(Combine::Add, sums, rows, result);
        result = sums;
    }
    k.setOutput(0, result.reshaped(shape));
}

Gradients opposite(const GradientContext& c, std::string_view type) {
    Operands inputs(c.node().inputs.begin(), c.node().inputs.end());
    inputs[0] = c.upstream();
    Attrs settings;
    for (const char* name : {"mode", "block_size", "data_format"})
        if (const AttrValue* value = c.node().attrs.find(name))
            settings.set(name, *value);
    return {c.op(type, inputs, settings)};
}

/// The older ops, with a square block, also go back through the newer ones.
Gradients oppositeBlocks(const GradientContext& c, std::string_view type) {
    if (c.inputCount() == 3)
        return opposite(c, type);
    return {c.op(type, {c.upstream(), Ints(2, c.attr<std::int64_t>("block_size")), c.input(1)})};
}

constexpr OpDef mirrorPadOp{
    .type = "MirrorPad",
    .explanation = "Surrounds a tensor with margins that mirror its own edges.",
    .signature = padOp.signature,
    .attributes = "T: type; Tpaddings: {index} = int32; mode: string {REFLECT, SYMMETRIC}",
    .shape = paddedShape<1>,
    .kernel = mirror,
    .gradient = [](GradientContext& c) { return opposite(c, "MirrorPadGrad"); },
};

constexpr OpDef mirrorPadGradOp{
    .type = "MirrorPadGrad",
    .explanation = "Folds the gradient of mirrored margins back onto the elements they copied.",
    .signature = padOp.signature,
    .attributes = mirrorPadOp.attributes,
    .shape = paddedShape<-1>,
    .kernel = foldMirrored,
    .gradient = [](GradientContext& c) { return opposite(c, "MirrorPad"); },
};

/// The newer ops take the block as input 1, and the older have a square one as an attribute.
std::optional<Ints> blockOf(const ShapeContext& c) {
    auto block = c.inputCount() == 3 ? c.ints(1) : Ints(2, c.attr<std::int64_t>("block_size"));
    for (const std::int64_t size : block.value_or(Ints()))
        require(size >= 1, "A block cannot have size {}.", size);
    return block;
}

template <bool toBatch>
Shapes blockedShape(const ShapeContext& c) {
    const auto block = blockOf(c);
    PartialShape shape = c.inputCount() == 3 ? c.input(0) : c.input(0).withRank(4);
    if (!block) {
        const std::int64_t count = c.input(1).withRank(1).dim(0);
        require(count != unknownSize, "The length of block_shape must be known.");
        const PartialShape changed = PartialShape::ofRank(count + 1);
        return {changed.concatenated(shape.from(changed.rank()))};
    }
    const int axes = static_cast<int>(block->size());
    shape.withRankAtLeast(axes + 1);
    c.input(c.inputCount() - 1).merged({axes, 2});
    const auto margins = c.ints(c.inputCount() - 1);
    if (toBatch && margins)
        shape = withMargins(shape, *margins, 1, 1);
    for (int axis = 1; axis <= axes; ++axis) {
        const std::int64_t size = margins ? shape.dim(axis) : unknownSize;
        shape = withSize(shape, axis, (toBatch ? quotientOf : productOf)(size, (*block)[axis - 1]));
    }
    if (!toBatch && margins)
        shape = withMargins(shape, *margins, -1, 1);
    const std::int64_t cells = Shape(*block).elementCount();
    return {withSize(shape, 0, (toBatch ? productOf : quotientOf)(shape.dim(0), cells))};
}

/// A padded tensor in the order of its batch form: the place within a block comes first.
View byPlaceInBlock(const Shape& padded, const Ints& block) {
    View view = View::of(padded);
    Dims steps;
    for (int axis = 1; axis <= std::ssize(block); ++axis) {
        steps.push_back(view.strides[axis]);
        view = view.narrowed(axis, 0, padded[axis] / block[axis - 1], block[axis - 1]);
    }
    view.shape.insert(view.shape.begin(), block.begin(), block.end());
    view.strides.insert(view.strides.begin(), steps.begin(), steps.end());
    return view;
}

template <bool toBatch>
void moveBlocks(KernelContext& k) {
    const Shape shape = k.inferShape();
    const Ints margins = k.input(k.inputCount() - 1).toInts();
    Tensor padded =
        Tensor::zeros(k.outputDType(0),
                      withMargins(toBatch ? k.input(0).shape() : shape, margins, 1, 1).toShape());
    const View inner = withinMargins(padded.shape(), margins, 1);
    const View blocks = byPlaceInBlock(padded.shape(), *blockOf(ShapeContext(k.node(), &k)));
    paste(k.input(0), padded, toBatch ? inner : blocks);
    k.setOutput(0, copyOf(padded, toBatch ? blocks : inner, shape));
}

constexpr OpDef spaceToBatchOp{
    .type = "SpaceToBatchND",
    .explanation = "Cuts images into blocks, and makes a batch entry of each place in a block.",
    .signature = "input: T, block_shape: Tblock_shape, paddings: Tpaddings -> output: T",
    .attributes = "T: type; Tblock_shape: {index} = int32; Tpaddings: {index} = int32",
    .shape = blockedShape<true>,
    .kernel = moveBlocks<true>,
    .gradient = [](GradientContext& c) { return oppositeBlocks(c, "BatchToSpaceND"); },
};

constexpr OpDef batchToSpaceOp{
    .type = "BatchToSpaceND",
    .explanation = "Interleaves entries of a batch into larger images, and crops those.",
    .signature = "input: T, block_shape: Tblock_shape, crops: Tcrops -> output: T",
    .attributes = "T: type; Tblock_shape: {index} = int32; Tcrops: {index} = int32",
    .shape = blockedShape<false>,
    .kernel = moveBlocks<false>,
    .gradient = [](GradientContext& c) { return oppositeBlocks(c, "SpaceToBatchND"); },
};

bool keepsChannelsFirst(const Node& node) {
    return node.attr<std::string>("data_format") == "NCHW";
}

template <bool toDepth>
Shapes depthShape(const ShapeContext& c) {
    const auto block = c.attr<std::int64_t>("block_size");
    const int channels = keepsChannelsFirst(c.node()) ? 1 : 3;
    Dims dims = c.input(0).withRank(4).dims();
    for (int axis = 1; axis < 4; ++axis) {
        const std::int64_t factor = axis == channels ? productOf(block, block) : block;
        dims[axis] = ((axis == channels) == toDepth ? productOf : quotientOf)(dims[axis], factor);
    }
    return {dims};
}

/// The wide form of a batch of images, in the order of its deep form.
View inDepthOrder(const Node& node, const Shape& wide) {
    const auto block = node.attr<std::int64_t>("block_size");
    if (keepsChannelsFirst(node))
        return View::of({wide[0], wide[1], wide[2] / block, block, wide[3] / block, block})
            .permuted(Ints{0, 3, 5, 1, 2, 4});
    return View::of({wide[0], wide[1] / block, block, wide[2] / block, block, wide[3]})
        .permuted(Ints{0, 1, 3, 2, 4, 5});
}

constexpr OpDef spaceToDepthOp{
    .type = "SpaceToDepth",
    .explanation = "Shrinks images by moving each block of pixels into the channels of one.",
    .signature = "input: T -> output: T",
    .attributes = "T: type; block_size: int >= 2; data_format: string {NHWC, NCHW} = NHWC",
    .shape = depthShape<true>,
    .kernel =
        [](KernelContext& k) {
            const Shape shape = k.inferShape();
            k.setOutput(0, copyOf(k.input(0), inDepthOrder(k.node(), k.input(0).shape()), shape));
        },
    .gradient = [](GradientContext& c) { return opposite(c, "DepthToSpace"); },
};

constexpr OpDef depthToSpaceOp{
    .type = "DepthToSpace",
    .explanation = "Enlarges images by spreading the channels of each pixel over a block.",
    .signature = spaceToDepthOp.signature,
    .attributes = spaceToDepthOp.attributes,
    .shape = depthShape<false>,
    .kernel =
        [](KernelContext& k) {
            Tensor& result = k.allocateOutput(0, k.inferShape());
            paste(k.input(0), result, inDepthOrder(k.node(), result.shape()));
        },
    .gradient = [](GradientContext& c) { return opposite(c, "SpaceToDepth"); },
};

} // namespace

void addPadOps(OpRegistry& registry) {
    for (const OpDef& op : {padOp, mirrorPadOp, mirrorPadGradOp, spaceToBatchOp, batchToSpaceOp,
                            spaceToDepthOp, depthToSpaceOp})
        registry.add(op);
    registry.add(respelled(padOp, "PadV2",
                           "input: T, paddings: Tpaddings, constant_values: T -> output: T",
                           padOp.attributes));
    registry.add(respelled(spaceToBatchOp, "SpaceToBatch", padOp.signature,
                           "T: type; Tpaddings: {index} = int32; block_size: int >= 2"));
    registry.add(respelled(batchToSpaceOp, "BatchToSpace", "input: T, crops: Tidx -> output: T",
                           "T: type; block_size: int >= 2; Tidx: {index} = int32"));
}

} // namespace flowstep
