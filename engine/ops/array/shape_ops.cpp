#include "engine/ops/array/array_support.h"

#include <algorithm>

namespace flowstep {
namespace {

using namespace array;

Shapes shapesOfShapes(const ShapeContext& c) {
    Shapes shapes;
    for (int index = 0; index < c.inputCount(); ++index)
        shapes.push_back({c.input(index).rank()});
    return shapes;
}

void reportShapes(KernelContext& k) {
    for (int index = 0; index < k.inputCount(); ++index)
        k.setOutput(index, Tensor::fromInts(k.input(index).shape(), k.outputDType(index)));
}

constexpr OpDef shapeOp{
    .type = "Shape",
    .explanation = "Gives the size of each axis of its input, as it is in this run.",
    .signature = "input: T -> output: out_type",
    .attributes = "T: type; out_type: {index} = int32",
    .shape = shapesOfShapes,
    .kernel = reportShapes,
    .gradient = noGradient,
};

constexpr OpDef shapesOp = respelled(shapeOp, "ShapeN", "input: N * T -> output: N * out_type",
                                     "N: int >= 1; T: type; out_type: {index} = int32");

constexpr OpDef variableShapeOp{
    .type = "VariableShape",
    .explanation = "Gives the size of each axis of a resource variable.",
    .signature = "input: resource -> output: out_type",
    .attributes = "out_type: {index} = int32",
    .shape = [](const ShapeContext& c) { return Shapes{{variableShape(c).rank()}}; },
    .kernel =
        [](KernelContext& k) {
            k.setOutput(0, Tensor::fromInts(k.variable(0).read().shape(), k.outputDType(0)));
        },
    .gradient = noGradient,
    .role = OpRole::Read,
};

constexpr OpDef sizeOp{
    .type = "Size",
    .explanation = "Counts the elements of its input.",
    .signature = shapeOp.signature,
    .attributes = shapeOp.attributes,
    .shape = scalarShapes,
    .kernel =
        [](KernelContext& k) {
            k.setOutput(0, Tensor::scalar(k.input(0).size()).cast(k.outputDType(0)));
        },
    .gradient = noGradient,
};

constexpr OpDef rankOp{
    .type = "Rank",
    .explanation = "Counts the axes of its input.",
    .signature = "input: T -> output: int32",
    .attributes = "T: type",
    .shape = scalarShapes,
    .kernel = [](KernelContext& k) { k.setOutput(0, Tensor::scalar(k.input(0).rank())); },
    .gradient = noGradient,
};

void takeInferredShape(KernelContext& k) {
    k.setOutput(0, k.input(0).reshaped(k.inferShape()));
}

Gradients reshapeBack(GradientContext& c) {
    return {c.op("Reshape", {c.upstream(), sizesOf(c, c.input(0))})};
}

Shapes reshapedShape(const ShapeContext& c) {
    c.input(1).withRank(1);
    const PartialShape wanted = c.valueAsShape(1);
    const std::int64_t count = c.input(0).elementCount();
    if (!wanted.hasRank() || count == unknownSize)
        return {wanted};
    Dims dims = wanted.dims();
    const auto open = std::ranges::count(dims, unknownSize);
    require(open <= 1 || !c.isRunning(), "Only one size of the new shape may be -1.");
    if (open > 1)
        return {wanted};

    // Among no elements, the open size is the one that suits the other non-zero sizes.
    const bool skipsZeros = open == 1 && std::ranges::count(dims, 0) > 0;
    const auto product = [&](const Dims& sizes) {
        std::int64_t result = 1;
        for (const std::int64_t size : sizes)
            if (size != unknownSize && (size != 0 || !skipsZeros))
                result = productOf(result, size);
        return result;
    };
    if (skipsZeros && !c.isRunning())
        return {wanted};
    std::replace(dims.begin(), dims.end(), unknownSize,
                 open == 1 ? product(c.input(0).dims()) / product(dims) : 0);
    require(Shape(dims).elementCount() == count,
            "Cannot reshape a tensor with {} elements to shape {}.", count, wanted);
    return {dims};
}

constexpr OpDef reshapeOp{
    .type = "Reshape",
    .explanation = "Shows the same elements, in the same order, in another shape.",
    .signature = "tensor: T, shape: Tshape -> output: T",
    .attributes = "T: type; Tshape: {index} = int32",
    .shape = reshapedShape,
    .kernel = takeInferredShape,
    .gradient = reshapeBack,
    .role = OpRole::Alias,
};

constexpr OpDef expandDimsOp{
    .type = "ExpandDims",
    .explanation = "Adds an axis of size 1.",
    .signature = "input: T, dim: Tdim -> output: T",
    .attributes = "T: type; Tdim: {index} = int32",
    .shape =
        [](const ShapeContext& c) {
            const auto axis = scalarInput(c, 1);
            return Shapes{axis ? withNewAxis(c.input(0), *axis, 1) : PartialShape()};
        },
    .kernel = takeInferredShape,
    .gradient = reshapeBack,
    .role = OpRole::Alias,
};

Shapes squeezedShape(const ShapeContext& c) {
    const PartialShape input = c.input(0);
    const auto& axes = c.attr<Ints>("squeeze_dims");
    if (!input.hasRank() || (axes.empty() && !input.isFullyKnown()))
        return Shapes(1);
    constexpr std::int64_t dropped = -2;
    Dims dims = input.dims();
    for (const std::int64_t given : axes) {
        const int axis = normalizeAxis(given, input.rank());
        require(input.dim(axis) == 1 || input.dim(axis) == unknownSize,
                "Can not squeeze axis {}, whose size is {} and not 1.", axis, input.dim(axis));
        dims[axis] = dropped;
    }
    dims.erase(std::remove(dims.begin(), dims.end(), axes.empty() ? 1 : dropped), dims.end());
    return {dims};
}

constexpr OpDef squeezeOp{
    .type = "Squeeze",
    .explanation = "Removes axes of size 1.",
    .signature = "input: T -> output: T",
    .attributes = "T: type; squeeze_dims: list(int) = []",
    .shape = squeezedShape,
    .kernel = takeInferredShape,
    .gradient = reshapeBack,
    .role = OpRole::Alias,
};

constexpr OpDef fillOp{
    .type = "Fill",
    .explanation = "Makes a tensor of a given shape with one value everywhere.",
    .signature = "dims: index_type, value: T -> output: T",
    .attributes = "T: type; index_type: {index} = int32",
    .shape =
        [](const ShapeContext& c) {
            c.input(1).withRank(0);
            return Shapes{shapeInput(c, 0)};
        },
    .kernel = [](KernelContext& k) { k.setOutput(0, filledWith(k.input(1), k.inferShape())); },
    .gradient =
        [](GradientContext& c) {
            return Gradients{{}, compose::reduceSum(c.builder(), c.upstream())};
        },
};

constexpr OpDef zerosLikeOp{
    .type = "ZerosLike",
    .explanation = "Gives zeros in the shape and dtype of its input.",
    .signature = "x: T -> y: T",
    .attributes = "T: type",
    .shape = shapeOfFirstInput,
    .kernel =
        [](KernelContext& k) {
            k.setOutput(0, Tensor::zeros(k.outputDType(0), k.input(0).shape()));
        },
    .gradient = noGradient,
};

constexpr OpDef onesLikeOp{
    .type = "OnesLike",
    .explanation = "Gives ones in the shape and dtype of its input.",
    .signature = "x: T -> y: T",
    .attributes = "T: {floating, index, complex, int8, int16, uint8, uint16, bool}",
    .shape = shapeOfFirstInput,
    .kernel =
        [](KernelContext& k) {
            k.setOutput(0,
                        filledWith(Tensor::scalar(1).cast(k.outputDType(0)), k.input(0).shape()));
        },
    .gradient = noGradient,
};

Shape broadcastOfInputs(const KernelContext& k) {
    const ShapeContext c(k.node(), &k);
    return broadcastShapes(shapeInput(c, 0), shapeInput(c, 1)).toShape();
}

constexpr OpDef broadcastArgsOp{
    .type = "BroadcastArgs",
    .explanation = "Gives the shape that two shapes broadcast to.",
    .signature = "s0: T, s1: T -> r0: T",
    .attributes = "T: {index} = int32",
    .shape =
        [](const ShapeContext& c) {
            const std::int64_t first = c.input(0).withRank(1).dim(0);
            const std::int64_t second = c.input(1).withRank(1).dim(0);
            const bool isKnown = first != unknownSize && second != unknownSize;
            return Shapes{{isKnown ? std::max(first, second) : unknownSize}};
        },
    .kernel =
        [](KernelContext& k) {
            k.setOutput(0, Tensor::fromInts(broadcastOfInputs(k), k.outputDType(0)));
        },
    .gradient = noGradient,
};

void findStretchedAxes(KernelContext& k) {
    const Ints sizes[] = {k.input(0).toInts(), k.input(1).toInts()};
    const int rank = sizes[0] == sizes[1] ? 0 : broadcastOfInputs(k).rank();
    for (int side = 0; side < 2; ++side) {
        const std::int64_t missing = rank - std::ssize(sizes[side]);
        Dims axes;
        for (int axis = 0; axis < rank; ++axis)
            if (axis < missing || sizes[side][axis - missing] == 1)
                axes.push_back(axis);
        k.setOutput(side, Tensor::fromInts(axes, k.outputDType(side)));
    }
}

constexpr OpDef broadcastGradientArgsOp{
    .type = "BroadcastGradientArgs",
    .explanation = "Finds the axes along which broadcasting repeated each of two inputs, so that "
                   "their gradients can be summed there.",
    .signature = "s0: T, s1: T -> r0: T, r1: T",
    .attributes = "T: {index} = int32",
    .shape = [](const ShapeContext&) { return Shapes(2, PartialShape::ofRank(1)); },
    .kernel = findStretchedAxes,
    .gradient = noGradient,
};

Shapes bitcastShape(const ShapeContext& c) {
    const auto from = static_cast<std::int64_t>(byteWidth(c.attr<DType>("T")));
    const auto to = static_cast<std::int64_t>(byteWidth(c.attr<DType>("type")));
    if (from >= to)
        return {from == to ? c.input(0) : withNewAxis(c.input(0), -1, from / to)};
    mergeSizes(c.input(0).dim(-1), to / from);
    return {withoutAxis(c.input(0), -1)};
}

constexpr OpDef bitcastOp{
    .type = "Bitcast",
    .explanation = "Reads the bytes of its input as values of another dtype.",
    .signature = "input: T -> output: type",
    .attributes = "T: {number}; type: {number}",
    .shape = bitcastShape,
    .kernel =
        [](KernelContext& k) {
            std::ranges::copy(k.input(0).bytes(),
                              k.allocateOutput(0, k.inferShape()).mutableBytes().begin());
        },
};

} // namespace

void addShapeOps(OpRegistry& registry) {
    for (const OpDef& op :
         {shapeOp, shapesOp, variableShapeOp, sizeOp, rankOp, reshapeOp, expandDimsOp, squeezeOp,
          fillOp, zerosLikeOp, onesLikeOp, broadcastArgsOp, broadcastGradientArgsOp, bitcastOp})
        registry.add(op);
}

} // namespace flowstep
