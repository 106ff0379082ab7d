#include "engine/ops/array/array_support.h"
#include "engine/tensor/dispatch.h"

#include <algorithm>

namespace flowstep {
namespace {

using namespace array;

/// Input 0, whose rank is the length of the vector that is input 1.
PartialShape withRankOfList(const ShapeContext& c) {
    const std::int64_t rank = c.input(1).withRank(1).dim(0);
    return rank == unknownSize ? c.input(0) : c.input(0).withRank(rank);
}

Shapes tiledShape(const ShapeContext& c) {
    const PartialShape input = withRankOfList(c);
    const PartialShape multiples = c.isRunning() ? shapeInput(c, 1) : c.valueAsShape(1);
    if (!input.hasRank())
        return Shapes(1);
    Dims dims;
    for (int axis = 0; axis < input.rank(); ++axis)
        dims.push_back(productOf(input.dim(axis), multiples.dim(axis)));
    return {dims};
}

void tile(KernelContext& k) {
    const Shape shape = k.inferShape();
    const Ints multiples = k.input(1).toInts();
    const View once = View::of(k.input(0).shape());
    View repeated;
    for (int axis = 0; axis < shape.rank(); ++axis) {
        repeated.shape.insert(repeated.shape.end(), {multiples[axis], once.shape[axis]});
        repeated.strides.insert(repeated.strides.end(), {0, once.strides[axis]});
    }
    k.setOutput(0, aliasOrCopyOf(k.input(0), repeated, shape));
}

Gradients sumTiles(GradientContext& c) {
    Builder& b = c.builder();
    const Output sizes = sizesOf(c, c.input(0), c.input(1).dtype());
    const Output pairs = compose::transpose(b, compose::stack(b, Outputs{c.input(1), sizes}));
    Output split = compose::reshape(b, pairs, Ints{-1});
    const Output tileAxes = compose::range(b, 0, compose::sizeOf(b, split), 2);
    Gradient upstream = c.given();
    if (upstream.isSparse()) {
        // Summing the rows by their place within a tile folds the first axis already.
        const Output rows =
            compose::cast(b, compose::itemOf(b, sizes, 0), upstream.indices.dtype());
        upstream = c.op("UnsortedSegmentSum",
                        {upstream.values, c.op("FloorMod", {upstream.indices, rows}), rows});
        split = compose::concat(b, Operand::list({Ints{1}, compose::rangeOf(b, split, 1, {})}), 0);
    }
    return {compose::reduceSum(b, compose::reshape(b, upstream.values, split), tileAxes)};
}

constexpr OpDef tileOp{
    .type = "Tile",
    .explanation = "Repeats a whole tensor a given number of times along each axis.",
    .signature = "input: T, multiples: Tmultiples -> output: T",
    .attributes = "T: type; Tmultiples: {index} = int32",
    .shape = tiledShape,
    .kernel = tile,
    .gradient = sumTiles,
};

Shapes broadcastShape(const ShapeContext& c) {
    const PartialShape input = c.input(0);
    const PartialShape wanted = shapeInput(c, 1);
    if (!input.hasRank() || !wanted.hasRank())
        return {wanted};
    Dims dims = wanted.withRankAtLeast(input.rank()).dims();
    for (int back = 1; back <= input.rank(); ++back)
        if (std::int64_t& size = dims[dims.size() - back]; input.dim(-back) != 1)
            size = mergeSizes(input.dim(-back), size);
    return {dims};
}

constexpr OpDef broadcastToOp{
    .type = "BroadcastTo",
    .explanation = "Repeats a tensor along its missing axes and those of size 1, to fill a shape.",
    .signature = "input: T, shape: Tidx -> output: T",
    .attributes = "T: type; Tidx: {index} = int32",
    .shape = broadcastShape,
    .kernel = [](KernelContext& k) { k.setOutput(0, broadcastTo(k.input(0), k.inferShape())); },
    .gradient =
        [](GradientContext& c) {
            const Output sizes = sizesOf(c, c.input(0), c.input(1).dtype());
            const Unbroadcast undo(c.builder(), Outputs{c.input(1), sizes});
            return Gradients{undo.reshapedTo(1, undo.summedFor(1, c.upstream(), true))};
        },
};

Ints inverseOf(const Ints& permutation) {
    const std::int64_t count = std::ssize(permutation);
    Ints inverse(count, -1);
    for (std::int64_t position = 0; position < count; ++position) {
        const std::int64_t index = permutation[position];
        require(0 <= index && index < count, "{} is not between 0 and {}.", index, count - 1);
        require(inverse[index] == -1, "{} comes twice in the permutation.", index);
        inverse[index] = position;
    }
    return inverse;
}

constexpr OpDef invertPermutationOp{
    .type = "InvertPermutation",
    .explanation = "Gives the ordering that undoes another.",
    .signature = "x: T -> y: T",
    .attributes = "T: {index} = int32",
    .shape = [](const ShapeContext& c) { return Shapes{c.input(0).withRank(1)}; },
    .kernel =
        [](KernelContext& k) {
            k.inferShapes();
            k.setOutput(0, Tensor::fromInts(inverseOf(k.input(0).toInts()), k.outputDType(0)));
        },
    .gradient = noGradient,
};

Shapes transposedShape(const ShapeContext& c) {
    const PartialShape input = withRankOfList(c);
    const auto order = c.ints(1);
    if (!order)
        return {rankOnly(input)};
    if (c.isRunning())
        inverseOf(*order);
    Dims dims;
    for (const std::int64_t axis : *order)
        dims.push_back(input.dim(normalizeAxis(axis, static_cast<int>(order->size()))));
    return {dims};
}

void transpose(KernelContext& k) {
    const Shape shape = k.inferShape();
    const View view = View::of(k.input(0).shape()).permuted(k.input(1).toInts());
    if (!isComplex(k.outputDType(0)) || k.node().type() == "Transpose")
        return k.setOutput(0, aliasOrCopyOf(k.input(0), view, shape));
    Tensor result = copyOf(k.input(0), view, shape);
    dispatch(TypeList<Complex64, Complex128>{}, result.dtype(), [&]<class T>() {
        for (T& value : result.mutableValues<T>())
            value = std::conj(value);
    });
    k.setOutput(0, std::move(result));
}

constexpr OpDef transposeOp{
    .type = "Transpose",
    .explanation = "Reorders the axes of a tensor; the rows of a matrix become its columns.",
    .signature = "x: T, perm: Tperm -> y: T",
    .attributes = "T: type; Tperm: {index} = int32",
    .shape = transposedShape,
    .kernel = transpose,
    .gradient =
        [](GradientContext& c) {
            const Output back = c.op("InvertPermutation", {c.input(1)});
            return Gradients{compose::transpose(c.builder(), c.upstream(), back, {},
                                                c.node().type() != "Transpose")};
        },
};

/// ReverseV2 lists the axes, and Reverse has a flag for each.
Ints reversedAxes(const Tensor& given, int rank) {
    Ints axes;
    const Ints values = given.toInts();
    require(given.dtype() != DType::Bool || given.size() == rank, "Each axis needs one flag.");
    for (int position = 0; position < std::ssize(values); ++position) {
        if (given.dtype() == DType::Bool && values[position] == 0)
            continue;
        const int axis =
            given.dtype() == DType::Bool ? position : normalizeAxis(values[position], rank);
        require(std::ranges::count(axes, axis) == 0, "Axis {} is given twice.", axis);
        axes.push_back(axis);
    }
    return axes;
}

/// For an op that undoes itself.
Gradients applyAgain(GradientContext& c) {
    return {c.op(c.node().type(), {c.upstream(), c.input(1)}, c.node().attrs)};
}

constexpr OpDef reverseOp{
    .type = "ReverseV2",
    .explanation = "Reverses the order of the elements along some axes.",
    .signature = "tensor: T, axis: Tidx -> output: T",
    .attributes = "Tidx: {index} = int32; T: {floating, index, complex, int8, int16, uint8, "
                  "uint16, bool, string}",
    .shape =
        [](const ShapeContext& c) {
            c.input(1).withRank(1);
            if (const auto axes = c.value(1); axes && c.input(0).hasRank())
                reversedAxes(*axes, c.input(0).rank());
            return shapeOfFirstInput(c);
        },
    .kernel =
        [](KernelContext& k) {
            const Shape shape = k.inferShape();
            View view = View::of(shape);
            for (const std::int64_t axis : reversedAxes(k.input(1), shape.rank()))
                view = view.narrowed(static_cast<int>(axis), shape[axis] - 1, shape[axis], -1);
            k.setOutput(0, copyOf(k.input(0), view, shape));
        },
    .gradient = applyAgain,
};

Shapes reversedSequenceShape(const ShapeContext& c) {
    const PartialShape input = c.input(0);
    const std::int64_t batch = c.input(1).withRank(1).dim(0);
    if (!input.hasRank())
        return {input};
    const int batchAxis = normalizeAxis(c.attr<std::int64_t>("batch_dim"), input.rank());
    normalizeAxis(c.attr<std::int64_t>("seq_dim"), input.rank());
    return {withSize(input, batchAxis, mergeSizes(input.dim(batchAxis), batch))};
}

void reverseSequences(KernelContext& k) {
    const View whole = View::of(k.inferShape());
    const auto batchAxis = static_cast<int>(k.attr<std::int64_t>("batch_dim"));
    const auto timeAxis = static_cast<int>(k.attr<std::int64_t>("seq_dim"));
    require(batchAxis >= 0 && timeAxis >= 0 && batchAxis != timeAxis,
            "The batch axis and the sequence axis must differ and count from 0, not be {} and {}.",
            batchAxis, timeAxis);
    Tensor result = k.input(0).clone();
    std::int64_t example = 0;
    for (const std::int64_t length : k.input(1).toInts()) {
        require(0 <= length && length <= whole.shape[timeAxis],
                "A sequence of length {} does not fit into {} steps.", length,
                whole.shape[timeAxis]);
        const View one = whole.narrowed(batchAxis, example++, 1);
        copyView(k.input(0), one.narrowed(timeAxis, length - 1, length, -1), result,
                 one.narrowed(timeAxis, 0, length));
    }
    k.setOutput(0, std::move(result));
}

constexpr OpDef reverseSequenceOp{
    .type = "ReverseSequence",
    .explanation = "Reverses each sequence of a batch up to its own length, leaving its padding.",
    .signature = "input: T, seq_lengths: Tlen -> output: T",
    .attributes = "seq_dim: int; batch_dim: int = 0; T: type; Tlen: {index} = int64",
    .shape = reversedSequenceShape,
    .kernel = reverseSequences,
    .gradient = applyAgain,
};

void roll(KernelContext& k) {
    const View whole = View::of(k.inferShape());
    const Ints shifts = k.input(1).toInts();
    const Ints axes = k.input(2).toInts();
    Tensor result = k.input(0).clone();
    for (std::size_t index = 0; index < axes.size() && result.size() > 0; ++index) {
        const int axis = normalizeAxis(axes[index], result.rank());
        const std::int64_t size = result.dim(axis);
        const std::int64_t wrapped = (shifts[index] % size + size) % size;
        const std::int64_t rest = size - wrapped;
        const Tensor before = result.clone();
        copyView(before, whole.narrowed(axis, 0, rest), result,
                 whole.narrowed(axis, wrapped, rest));
        copyView(before, whole.narrowed(axis, rest, wrapped), result,
                 whole.narrowed(axis, 0, wrapped));
    }
    k.setOutput(0, std::move(result));
}

constexpr OpDef rollOp{
    .type = "Roll",
    .explanation = "Shifts elements along some axes; those that fall off come back at the start.",
    .signature = "input: T, shift: Tshift, axis: Taxis -> output: T",
    .attributes = "T: type; Tshift: {index}; Taxis: {index}",
    .shape =
        [](const ShapeContext& c) {
            require(c.input(1).merged(c.input(2)).rank() <= 1,
                    "The shift and the axis must be scalars or vectors.");
            return Shapes{c.input(0).withRankAtLeast(1)};
        },
    .kernel = roll,
    .gradient =
        [](GradientContext& c) {
            return Gradients{c.op("Roll", {c.upstream(), c.op("Neg", {c.input(1)}), c.input(2)})};
        },
};

} // namespace

void addLayoutOps(OpRegistry& registry) {
    OpDef conjugateTransposeOp = transposeOp;
    conjugateTransposeOp.type = "ConjugateTranspose";
    conjugateTransposeOp.explanation = "Reorders the axes of a tensor and conjugates its elements.";
    for (const OpDef& op : {tileOp, broadcastToOp, invertPermutationOp, transposeOp,
                            conjugateTransposeOp, reverseOp, reverseSequenceOp, rollOp})
        registry.add(op);
    registry.add(
        respelled(reverseOp, "Reverse", "tensor: T, dims: bool -> output: T",
                  "T: {floating, index, complex, int8, int16, uint8, uint16, bool, string}"));
}

} // namespace flowstep
