#include "engine/graph/constant_value.h"
#include "engine/ops/math/elementwise.h"
#include "engine/ops/math/gradient_support.h"
#include "engine/ops/math/math_ops.h"
#include "engine/ops/math/reduction/reducers.h"
#include "engine/tensor/limits.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace flowstep {
namespace {

using AxisFlags = absl::InlinedVector<bool, 8>;

AxisFlags flagAxes(const Ints& axes, int rank) {
    AxisFlags isReduced(rank, false);
    for (const std::int64_t axis : axes)
        isReduced[normalizeAxis(axis, rank)] = true;
    return isReduced;
}

Dims reducedDims(const Dims& dims, const AxisFlags& isReduced, bool keepsDims) {
    Dims result;
    for (std::size_t axis = 0; axis < dims.size(); ++axis)
        if (!isReduced[axis] || keepsDims)
            result.push_back(isReduced[axis] ? 1 : dims[axis]);
    return result;
}

Shapes reductionShape(const ShapeContext& c) {
    require(c.input(1).rank() <= 1, "The axes must be one number or a list of them.");
    const PartialShape input = c.input(0);
    const bool keepsDims = c.attr<bool>("keep_dims");
    if (!input.hasRank())
        return {input};
    if (const auto axes = c.ints(1))
        return {reducedDims(input.dims(), flagAxes(*axes, input.rank()), keepsDims)};
    return {keepsDims ? PartialShape::ofRank(input.rank()) : PartialShape()};
}

/// Halving long runs keeps the rounding error small, and separate lanes let short ones vectorise.
template <class Reducer, class T>
T reduceRun(const T* values, std::int64_t count) {
    constexpr std::int64_t laneCount = 8;
    constexpr std::int64_t longestRun = 8192;
    if (count > longestRun)
        return Reducer::join(reduceRun<Reducer>(values, count / 2),
                             reduceRun<Reducer>(values + count / 2, count - count / 2));
    std::array<T, laneCount> lanes;
    lanes.fill(Reducer::template start<T>);
    std::int64_t next = 0;
    for (; next + laneCount <= count; next += laneCount)
        joinRow<Reducer>(lanes.data(), values + next, laneCount);
    for (std::int64_t half = laneCount / 2; half > 0; half /= 2)
        joinRow<Reducer>(lanes.data(), lanes.data() + half, half);
    T rest = Reducer::template start<T>;
    for (; next < count; ++next)
        rest = Reducer::join(rest, values[next]);
    return Reducer::join(rest, lanes[0]);
}

template <class Reducer, class T>
void reduceRows(const T* rows, const AxisSplit& split, T* totals) {
    if (split.inner == 1) {
        *totals = reduceRun<Reducer>(rows, split.length);
        return;
    }
    std::fill_n(totals, split.inner, Reducer::template start<T>);
    for (std::int64_t row = 0; row < split.length; ++row)
        joinRow<Reducer>(totals, rows + row * split.inner, split.inner);
}

template <class Reducer>
void reduceMiddle(const Tensor& x, const AxisSplit& split, Tensor& result) {
    const std::int64_t slabSize = split.length * split.inner;
    dispatch(typename Reducer::Types(), x.dtype(), [&]<class T>() {
        const T* in = x.values<T>().data();
        T* out = result.mutableValues<T>().data();
        parallelFor(split.outer, slabSize, [&](std::int64_t begin, std::int64_t end) {
            for (std::int64_t slab = begin; slab < end; ++slab)
                reduceRows<Reducer>(in + slab * slabSize, split, out + slab * split.inner);
        });
    });
}

using ReduceMiddle = void (*)(const Tensor&, const AxisSplit&, Tensor&);

/// Folds each run of neighbouring axes in turn, the innermost first.
Tensor reduced(const KernelContext& k, Tensor x, ReduceMiddle reduceMiddle) {
    const AxisFlags isReduced = flagAxes(k.input(1).toInts(), x.rank());
    Shape resultShape = reducedDims(x.shape(), isReduced, k.attr<bool>("keep_dims"));
    for (int last = x.rank() - 1; last >= 0; --last) {
        if (!isReduced[last] || x.dim(last) == 1)
            continue;
        Shape shape = x.shape();
        int first = last + 1;
        while (first > 0 && isReduced[first - 1])
            shape[--first] = 1;
        Tensor folded(x.dtype(), shape);
        if (folded.size() > 0)
            reduceMiddle(x, AxisSplit(x.shape(), first, last), folded);
        x = std::move(folded);
    }
    return x.reshaped(resultShape);
}

template <class Reducer>
void reduce(KernelContext& k) {
    Tensor result = reduced(k, widenedFor<Reducer>(k.input(0)), reduceMiddle<Reducer>);
    // With no elements the result is the start, which must be that of the op's own dtype.
    if (const DType dtype = k.outputDType(0);
        k.input(0).size() == 0 && result.dtype() == DType::Int32)
        for (std::int32_t& start : result.mutableValues<std::int32_t>())
            start = static_cast<std::int32_t>(limitsOf(dtype).clamped(start));
    setNarrowedOutput(k, std::move(result));
}

void meanKernel(KernelContext& k) {
    const Tensor sums = reduced(k, widenedInput(k, 0), reduceMiddle<Summing>);
    const std::int64_t count = k.input(0).size() / std::max<std::int64_t>(sums.size(), 1);
    setQuotientOutput(k, sums, Tensor::scalar(count));
}

bool reducesEveryAxis(const GradientContext& g) {
    const int rank = g.input(0).shape().rank();
    const auto axes = staticValue(g.input(1));
    if (!axes || axes->rank() != 1 || axes->size() != rank)
        return false;
    Ints inOrder(rank);
    std::iota(inOrder.begin(), inOrder.end(), 0);
    return axes->toInts() == inOrder;
}

/// Divides sizes, and takes a divisor of 0 for 1.
Output sizesOver(Builder& b, Output sizes, Output divisors) {
    return b.op("FloorDiv", {sizes, b.op("Maximum", {divisors, 1})}, {}, "floordiv");
}

/// Repeats the upstream gradient along the axes that were reduced.
Output spread(GradientContext& g, Output shape, const Node* colocation) {
    Builder& b = g.builder();
    const auto [kept, copies] = [&] {
        const ColocateWith beside(b, colocation);
        const Output withOnes = keptDimsShape(b, shape, g.input(1));
        return std::pair(withOnes, sizesOver(b, shape, withOnes));
    }();
    return g.op("Tile", {g.op("Reshape", {g.upstream(), kept}), copies});
}

Output sumGradient(GradientContext& g) {
    Builder& b = g.builder();
    const Output x = g.input(0);
    if (!reducesEveryAxis(g)) {
        const Output shape = compose::shapeOf(b, x);
        return spread(g, shape, shape.node);
    }
    const Output single = g.op("Reshape", {g.upstream(), Ints(x.shape().rank(), 1)});
    return g.op("Tile", {single, x.shape().isFullyKnown() ? b.tensor(x.shape().dims())
                                                          : g.op("Shape", {x})});
}

Output productOfAll(Builder& b, Output vector) {
    return compose::reduce(b, "Prod", vector);
}

Gradients meanGradient(GradientContext& g) {
    Builder& b = g.builder();
    const Output total = sumGradient(g);
    const std::int64_t inputCount = g.input(0).shape().elementCount();
    const std::int64_t outputCount = g.output().shape().elementCount();
    if (inputCount != unknownSize && outputCount != unknownSize) {
        const std::int64_t share = inputCount / std::max<std::int64_t>(outputCount, 1);
        return {truediv(b, total, b.tensor(share, total.dtype()))};
    }
    const Outputs shapes{compose::shapeOf(b, g.input(0)), compose::shapeOf(b, g.output())};
    const Outputs counts{productOfAll(b, shapes[0]), productOfAll(b, shapes[1])};
    const Output share = sizesOver(b, counts[0], counts[1]);
    return {truediv(b, total, compose::cast(b, share, total.dtype()))};
}

/// Elements that tie for the extreme share the gradient equally.
Gradients extremeGradient(GradientContext& g) {
    Builder& b = g.builder();
    const Output kept = keptDimsShape(b, compose::shapeOf(b, g.input(0)), g.input(1));
    const Output extreme = g.op("Reshape", {g.output(), kept});
    const Output upstream = g.op("Reshape", {g.upstream(), kept});
    const Output isChosen =
        compose::cast(b, g.op("Equal", {extreme, g.input(0)}), upstream.dtype());
    const Output ties = g.op("Reshape", {g.op("Sum", {isChosen, g.input(1)}), kept});
    return {mul(b, truediv(b, isChosen, ties), upstream)};
}

/// For each element of a matrix, the product of the others in its column. It divides by none.
Output productsOfOthers(Builder& b, Output matrix) {
    const Output above = b.op("Cumprod", {matrix, 0}, {{"exclusive", true}});
    const Output below = b.op("Cumprod", {matrix, 0}, {{"exclusive", true}, {"reverse", true}});
    const Outputs factors{compose::conj(b, above), compose::conj(b, below)};
    return mul(b, factors[0], factors[1]);
}

/// Sees the input as a matrix whose columns were multiplied.
Gradients productGradient(GradientContext& g) {
    Builder& b = g.builder();
    const Output shape = compose::shapeOf(b, g.input(0));
    const Output given = compose::reshape(b, compose::cast(b, g.input(1), DType::Int32), Ints{-1});
    const Output upstream = spread(g, shape, nullptr);
    const Output rank = compose::rankOf(b, g.input(0));
    const Output down = floorMod(b, add(b, given, rank), rank);
    const Output across = g.op("ListDiff", {compose::range(b, 0, rank), down});
    const Output order = compose::concat(b, Outputs{down, across}, 0);
    const Outputs sides{productOfAll(b, g.op("GatherV2", {shape, down, 0})),
                        productOfAll(b, g.op("GatherV2", {shape, across, 0}))};
    const Output moved = compose::transpose(b, g.input(0), order);
    const Output movedShape = compose::shapeOf(b, moved);
    const Output slopes =
        compose::reshape(b, productsOfOthers(b, compose::reshape(b, moved, sides)), movedShape);
    const Output inPlace = compose::transpose(b, slopes, g.op("InvertPermutation", {order}));
    return {compose::reshape(b, mul(b, upstream, inPlace), shape)};
}

constexpr OpDef reductionOp(std::string_view type, std::string_view explanation,
                            std::string_view attributes, Kernel kernel, GradientRule gradient) {
    return {.type = type,
            .explanation = explanation,
            .signature = "input: T, reduction_indices: Tidx -> output: T",
            .attributes = attributes,
            .shape = reductionShape,
            .kernel = kernel,
            .gradient = gradient};
}

constexpr OpDef logicalReductionOp(std::string_view type, std::string_view explanation,
                                   Kernel kernel) {
    OpDef op = reductionOp(type, explanation, "keep_dims: bool = false; Tidx: {index} = int32",
                           kernel, noGradient);
    op.signature = "input: bool, reduction_indices: Tidx -> output: bool";
    return op;
}

constexpr std::string_view ofNumbers =
    "keep_dims: bool = false; T: {number}; Tidx: {index} = int32";
constexpr std::string_view ofReals = "keep_dims: bool = false; T: {real}; Tidx: {index} = int32";

constexpr OpDef reductionOps[] = {
    reductionOp("Sum", "Adds up the elements along some axes.", ofNumbers, reduce<Summing>,
                [](GradientContext& g) { return Gradients{sumGradient(g)}; }),
    reductionOp("Mean", "Averages the elements along some axes.", ofNumbers, meanKernel,
                meanGradient),
    reductionOp("Prod", "Multiplies the elements along some axes.", ofNumbers, reduce<Multiplying>,
                productGradient),
    reductionOp("Max", "Finds the largest element along some axes.", ofReals,
                reduce<KeepingLargest>, extremeGradient),
    reductionOp("Min", "Finds the smallest element along some axes.", ofReals,
                reduce<KeepingSmallest>, extremeGradient),
    logicalReductionOp("All", "Tells whether every element along some axes is true.",
                       reduce<KeepingSmallest>),
    logicalReductionOp("Any", "Tells whether any element along some axes is true.",
                       reduce<KeepingLargest>),
};

} // namespace

void addReductionOps(OpRegistry& registry) {
    for (const OpDef& op : reductionOps)
        registry.add(op);
}

} // namespace flowstep
