#include "engine/graph/constant_value.h"
#include "engine/ops/math/elementwise.h"
#include "engine/ops/math/gradient_support.h"
#include "engine/ops/math/math_ops.h"
#include "engine/ops/math/reducers.h"

#include <algorithm>
#include <array>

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
    require(k.input(1).rank() <= 1, "The axes must be one number or a list of them.");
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
    setNarrowedOutput(k, reduced(k, widenedInput(k, 0), reduceMiddle<Reducer>));
}

void meanKernel(KernelContext& k) {
    const Tensor sums = reduced(k, widenedInput(k, 0), reduceMiddle<Summing>);
    const std::int64_t count = k.input(0).size() / std::max<std::int64_t>(sums.size(), 1);
    dispatch(NumberTypes{}, sums.dtype(), [&]<class T>() {
        const auto divisor = T(std::is_integral_v<T> && count == 0 ? 1 : count);
        setNarrowedOutput(k, mapElements<T>(sums, [=](T sum) { return sum / divisor; }));
    });
}

bool reducesEveryAxis(const GradientContext& g) {
    const int rank = g.input(0).shape().rank();
    const auto axes = constantValue(g.input(1));
    if (!axes || axes->rank() != 1 || axes->size() != rank)
        return false;
    return std::ranges::count(flagAxes(axes->toInts(), rank), true) == rank;
}

/// Repeats the upstream gradient, in the shape `kept`, along the axes that were reduced.
Output spread(GradientContext& g, Output shape, Output kept) {
    const Output times = g.op("Maximum", {kept, 1});
    const Output copies = g.builder().op("FloorDiv", {shape, times}, {}, "floordiv");
    return g.op("Tile", {g.op("Reshape", {g.upstream(), kept}), copies});
}

Output sumGradient(GradientContext& g) {
    Builder& b = g.builder();
    const Output x = g.input(0);
    if (!reducesEveryAxis(g)) {
        const Output shape = shapeTensor(b, x);
        return spread(g, shape, keptDimsShape(b, shape, g.input(1)));
    }
    const Output single = g.op("Reshape", {g.upstream(), Ints(x.shape().rank(), 1)});
    return g.op("Tile", {single, x.shape().isFullyKnown() ? b.tensor(x.shape().dims())
                                                          : g.op("Shape", {x})});
}

Output productOfAll(Builder& b, Output vector) {
    return b.op("Prod", {vector, b.tensor(Ints{0})});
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
    const Outputs shapes{shapeTensor(b, g.input(0)), shapeTensor(b, g.output())};
    const Output share = b.op(
        "FloorDiv", {productOfAll(b, shapes[0]), g.op("Maximum", {productOfAll(b, shapes[1]), 1})},
        {}, "floordiv");
    return {truediv(b, total, castTo(b, share, total.dtype()))};
}

/// Elements that tie for the extreme share the gradient equally.
Gradients extremeGradient(GradientContext& g) {
    Builder& b = g.builder();
    const Output kept = keptDimsShape(b, shapeTensor(b, g.input(0)), g.input(1));
    const Output extreme = g.op("Reshape", {g.output(), kept});
    const Output upstream = g.op("Reshape", {g.upstream(), kept});
    const Output isChosen = castTo(b, g.op("Equal", {extreme, g.input(0)}), upstream.dtype());
    const Output ties = g.op("Reshape", {g.op("Sum", {isChosen, g.input(1)}), kept});
    return {mul(b, truediv(b, isChosen, ties), upstream)};
}

/// Each element's slope is the product of the others. Zeros are counted, so none is divided by.
Gradients productGradient(GradientContext& g) {
    Builder& b = g.builder();
    const Output x = conjugated(b, g.input(0));
    const Attrs keep{{"keep_dims", true}};
    const Output isZero = castTo(b, g.op("Equal", {x, 0}), x.dtype());
    const Output factors = add(b, x, isZero);
    const Output otherZeros = sub(b, g.op("Sum", {isZero, g.input(1)}, keep), isZero);
    const Output others = truediv(b, g.op("Prod", {factors, g.input(1)}, keep), factors);
    const Output slope = mul(b, others, castTo(b, g.op("Equal", {otherZeros, 0}), x.dtype()));
    return {mul(b, sumGradient(g), slope)};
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
