#include "engine/ops/math/elementwise.h"
#include "engine/ops/math/gradient_support.h"
#include "engine/ops/math/math_ops.h"
#include "engine/ops/math/reducers.h"

#include <algorithm>
#include <numeric>

// Ops that fold the rows of a tensor into numbered groups.
namespace flowstep {
namespace {

/// Row `rows[i]` of the data goes into segment `ids[i]`, or nowhere if that is negative.
struct Segments {
    Ints ids;
    Ints rows;
    Shape resultShape;

    Ints sizes() const {
        Ints counts(resultShape[0]);
        for (const std::int64_t id : ids)
            counts[id] += 1;
        return counts;
    }
};

Ints firstNumbers(std::int64_t count) {
    Ints numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
}

Segments unsortedSegments(const KernelContext& k) {
    Segments segments{k.input(1).toInts(), firstNumbers(k.input(1).size()), k.inferShape()};
    for (const std::int64_t id : segments.ids)
        require(id < segments.resultShape[0], "There is no segment {} among {}.", id,
                segments.resultShape[0]);
    return segments;
}

/// With three inputs, the second picks the rows.
Segments sortedSegments(const KernelContext& k) {
    const Tensor& data = k.input(0);
    Segments segments{k.input(k.inputCount() - 1).toInts(), {}, k.inferShape()};
    require(std::ranges::is_sorted(segments.ids) && (segments.ids.empty() || segments.ids[0] >= 0),
            "Segment ids must start at 0 or above and never fall. Use an unsorted_segment op.");
    segments.rows = k.inputCount() == 3 ? k.input(1).toInts() : firstNumbers(data.dim(0));
    for (const std::int64_t row : segments.rows)
        require(0 <= row && row < data.dim(0), "There is no row {} among {}.", row, data.dim(0));
    return segments;
}

template <class Reducer>
Tensor folded(const Tensor& data, const Segments& segments) {
    Tensor result(data.dtype(), segments.resultShape);
    const std::int64_t rowSize = segments.resultShape.from(1).elementCount();
    dispatch(typename Reducer::Types(), data.dtype(), [&]<class T>() {
        T start = Reducer::template start<T>;
        if constexpr (std::is_floating_point_v<T>)
            start =
                std::clamp(start, std::numeric_limits<T>::lowest(), std::numeric_limits<T>::max());
        const auto totals = result.mutableValues<T>();
        std::ranges::fill(totals, start);
        for (std::size_t index = 0; index < segments.ids.size(); ++index)
            if (segments.ids[index] >= 0)
                joinRow<Reducer>(totals.data() + segments.ids[index] * rowSize,
                                 data.values<T>().data() + segments.rows[index] * rowSize, rowSize);
    });
    return result;
}

template <class Reducer, Segments (*Find)(const KernelContext&)>
void fold(KernelContext& k) {
    setNarrowedOutput(k, folded<Reducer>(widenedInput(k, 0), Find(k)));
}

/// A sorted segment with no rows has the extreme 0.
template <class Reducer>
void foldSortedExtremes(KernelContext& k) {
    const Segments segments = sortedSegments(k);
    Tensor result = folded<Reducer>(widenedInput(k, 0), segments);
    const Tensor zero = Tensor::zeros(result.dtype(), {});
    const std::int64_t rowSize = segments.resultShape.from(1).elementCount();
    const Ints sizes = segments.sizes();
    for (std::int64_t id = 0; id < std::ssize(sizes); ++id)
        if (sizes[id] == 0)
            fillElements(zero, 0, result, id * rowSize, rowSize);
    setNarrowedOutput(k, std::move(result));
}

template <bool TakesRoot>
void foldMeans(KernelContext& k) {
    const Segments segments = sortedSegments(k);
    const Tensor sums = folded<Summing>(widenedInput(k, 0), segments);
    Floats divisors;
    for (const double size : segments.sizes())
        divisors.push_back(std::max(TakesRoot ? std::sqrt(size) : size, 1.0));
    Shape column(sums.rank(), 1);
    column[0] = sums.dim(0);
    const Tensor divisor = Tensor::vector(divisors).reshaped(column).cast(sums.dtype());
    dispatch(RealTypes{}, sums.dtype(), [&]<class T>() {
        setNarrowedOutput(k, zipElements<T, std::divides<>>(sums, divisor));
    });
}

Shapes sortedShape(const ShapeContext& c) {
    const PartialShape data = c.input(0).withRankAtLeast(1);
    const int last = c.inputCount() - 1;
    const std::int64_t rows = last == 2 ? c.input(1).withRank(1).dim(0) : data.dim(0);
    const PartialShape ids = c.input(last).withRank(1);
    std::int64_t count = unknownSize;
    if (c.isRunning()) {
        require(ids.dim(0) == rows, "{} rows need as many segment ids, not {}.", rows, ids.dim(0));
        count = rows == 0 ? 0 : std::max<std::int64_t>(c.ints(last)->back() + 1, 0);
    }
    return {PartialShape{count}.concatenated(data.from(1))};
}

/// The scalar input that tells how many groups there are.
std::int64_t groupCount(const ShapeContext& c, int index) {
    c.input(index).withRank(0);
    const auto count = c.value(index);
    require(!count || count->toInt() >= 0, "The number of groups cannot be negative.");
    return count ? count->toInt() : unknownSize;
}

Shapes unsortedShape(const ShapeContext& c) {
    const PartialShape count{groupCount(c, 2)};
    const PartialShape ids = c.input(1);
    if (!ids.hasRank())
        return {ids};
    c.input(0).slice(0, ids.rank()).merged(ids);
    return {count.concatenated(c.input(0).from(ids.rank()))};
}

/// For each row of the data, its segment's row of `perSegment`, or zeros if it is in none.
Output perRow(GradientContext& g, Output perSegment) {
    Builder& b = g.builder();
    if (!g.node().type().starts_with("Unsorted"))
        return g.op("GatherV2", {perSegment, g.input(g.inputCount() - 1), 0});
    const Output ids = g.input(1);
    const Output rows = g.op("GatherV2", {perSegment, g.op("Maximum", {ids, 0}), 0});
    const Output ones = g.op("Fill", {Outputs{sub(b, rankTensor(b, perSegment), 1)}, 1});
    const Output maskShape = g.op("ConcatV2", {Outputs{shapeTensor(b, ids), ones}, 0});
    const Output isUsed = g.op("Reshape", {g.op("GreaterEqual", {ids, 0}), maskShape});
    return g.op("SelectV2", {isUsed, rows, 0});
}

/// Sums something that each row has over the op's own segments.
Output perSegmentSum(GradientContext& g, Output rows) {
    if (g.node().type().starts_with("Unsorted"))
        return g.op("UnsortedSegmentSum", {rows, g.input(1), g.input(2)});
    return g.op("SegmentSum", {rows, g.input(g.inputCount() - 1)});
}

/// Hands the gradient of each row that was used back to the data.
Gradients toData(GradientContext& g, Output rows) {
    if (!g.node().type().starts_with("Sparse"))
        return {rows};
    const Output rowCount = g.op("GatherV2", {shapeTensor(g.builder(), g.input(0)), 0, 0});
    return {g.op("UnsortedSegmentSum", {rows, g.input(1), rowCount})};
}

Gradients segmentSumGradient(GradientContext& g) {
    return toData(g, perRow(g, g.upstream()));
}

template <bool TakesRoot>
Gradients meanGradient(GradientContext& g) {
    const Output rows = perRow(g, g.upstream());
    const Output sizes = perRow(g, perSegmentSum(g, onesShapedAs(g.builder(), rows)));
    return toData(g, truediv(g.builder(), rows, TakesRoot ? g.op("Sqrt", {sizes}) : sizes));
}

Gradients segmentExtremeGradient(GradientContext& g) {
    Builder& b = g.builder();
    const Output isChosen =
        castTo(b, g.op("Equal", {g.input(0), perRow(g, g.output())}), g.upstream().dtype());
    const Output ties = g.op("Maximum", {perSegmentSum(g, isChosen), 1});
    return {mul(b, isChosen, perRow(g, truediv(b, g.upstream(), ties)))};
}

constexpr OpDef sortedOp(std::string_view type, std::string_view explanation, Kernel kernel,
                         GradientRule gradient) {
    return {.type = type,
            .explanation = explanation,
            .signature = "data: T, segment_ids: Tindices -> output: T",
            .attributes = "T: {real}; Tindices: {index}",
            .shape = sortedShape,
            .kernel = kernel,
            .gradient = gradient};
}

constexpr OpDef sparseOp(std::string_view type, std::string_view explanation, Kernel kernel,
                         GradientRule gradient) {
    OpDef op = sortedOp(type, explanation, kernel, gradient);
    op.signature = "data: T, indices: Tidx, segment_ids: int32 -> output: T";
    op.attributes = "T: {real}; Tidx: {index} = int32";
    return op;
}

constexpr OpDef unsortedOp(std::string_view type, std::string_view explanation, Kernel kernel,
                           GradientRule gradient) {
    return {.type = type,
            .explanation = explanation,
            .signature = "data: T, segment_ids: Tindices, num_segments: Tnumsegments -> output: T",
            .attributes = "T: {number}; Tindices: {index}; Tnumsegments: {index} = int32",
            .shape = unsortedShape,
            .kernel = kernel,
            .gradient = gradient};
}

/// Each value adds its weight, or 1 if there are none, to the bin of its number.
void countInBins(KernelContext& k, Ints bins, Tensor weights) {
    const std::int64_t count = std::ssize(bins);
    if (weights.size() == 0)
        weights = stretched(Tensor::scalar(1).cast(k.outputDType(0)), {count});
    require(weights.size() == count, "{} values need as many weights, not {}.", count,
            weights.size());
    k.setOutput(0,
                folded<Summing>(weights, {std::move(bins), firstNumbers(count), k.inferShape()}));
}

constexpr OpDef bincountOp{
    .type = "Bincount",
    .explanation = "Counts how often each whole number occurs.",
    .signature = "arr: int32, size: int32, weights: T -> bins: T",
    .attributes = "T: {index, float32, float64}",
    .shape = [](const ShapeContext& c) { return Shapes{{c.isRunning() ? groupCount(c, 1) : -1}}; },
    .kernel =
        [](KernelContext& k) {
            Ints bins = k.input(0).toInts();
            const std::int64_t size = k.input(1).toInt();
            for (std::int64_t& bin : bins) {
                require(bin >= 0, "The negative number {} has no bin.", bin);
                bin = bin < size ? bin : -1;
            }
            countInBins(k, std::move(bins), k.input(2));
        },
};

void histogramKernel(KernelContext& k) {
    const double count = k.inferShape()[0];
    const Tensor limits = k.input(1).cast(DType::Float64);
    const double low = limits.values<double>()[0];
    const double high = limits.values<double>()[1];
    require(low < high && count > 0, "There are no {} bins from {} to {}.", count, low, high);
    const Tensor bins = mapElements<double>(k.input(0).cast(DType::Float64), [=](double value) {
        const double place = (value - low) / ((high - low) / count);
        return static_cast<std::int64_t>(place > 0 ? std::min(place, count - 1) : 0);
    });
    countInBins(k, bins.toInts(), {});
}

constexpr OpDef histogramOp{
    .type = "HistogramFixedWidth",
    .explanation = "Counts the values in bins of equal width; those outside join the end bins.",
    .signature = "values: T, value_range: T, nbins: int32 -> out: dtype",
    .attributes = "T: {index, float32, float64}; dtype: {index} = int32",
    .shape =
        [](const ShapeContext& c) {
            c.input(1).merged({2});
            return Shapes{{groupCount(c, 2)}};
        },
    .kernel = histogramKernel,
};

constexpr OpDef segmentOps[] = {
    sortedOp("SegmentSum", "Adds up the rows of each segment.", fold<Summing, sortedSegments>,
             segmentSumGradient),
    sortedOp("SegmentMean", "Averages the rows of each segment.", foldMeans<false>,
             meanGradient<false>),
    sortedOp("SegmentProd", "Multiplies the rows of each segment.",
             fold<Multiplying, sortedSegments>, nullptr),
    sortedOp("SegmentMax", "Finds the largest values of each segment.",
             foldSortedExtremes<KeepingLargest>, segmentExtremeGradient),
    sortedOp("SegmentMin", "Finds the smallest values of each segment.",
             foldSortedExtremes<KeepingSmallest>, segmentExtremeGradient),
    sparseOp("SparseSegmentSum", "Picks rows, and adds up those of each segment.",
             fold<Summing, sortedSegments>, segmentSumGradient),
    sparseOp("SparseSegmentMean", "Picks rows, and averages those of each segment.",
             foldMeans<false>, meanGradient<false>),
    sparseOp("SparseSegmentSqrtN",
             "Picks rows, and divides each segment's sum by the root of its size.", foldMeans<true>,
             meanGradient<true>),
    unsortedOp("UnsortedSegmentSum", "Adds up the rows that have the same id.",
               fold<Summing, unsortedSegments>, segmentSumGradient),
    unsortedOp("UnsortedSegmentProd", "Multiplies the rows that have the same id.",
               fold<Multiplying, unsortedSegments>, nullptr),
    unsortedOp("UnsortedSegmentMax", "Finds the largest values of the rows that have the same id.",
               fold<KeepingLargest, unsortedSegments>, segmentExtremeGradient),
    unsortedOp("UnsortedSegmentMin", "Finds the smallest values of the rows that have the same id.",
               fold<KeepingSmallest, unsortedSegments>, segmentExtremeGradient),
    bincountOp,
    histogramOp,
};

} // namespace

void addSegmentOps(OpRegistry& registry) {
    for (const OpDef& op : segmentOps)
        registry.add(op);
}

} // namespace flowstep
