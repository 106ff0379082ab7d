#include "engine/ops/math/elementwise.h"
#include "engine/ops/math/math_ops.h"
#include "engine/ops/math/reduction/reducers.h"
#include "engine/ops/math/reduction/segment_gradients.h"
#include "engine/tensor/limits.h"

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

/// The sparse ops have one more input before the ids, which picks the rows.
int idsInput(const Node& node) {
    return node.inputs.size() == 2 ? 1 : 2;
}

Segments sortedSegments(const KernelContext& k) {
    const Tensor& data = k.input(0);
    Segments segments{k.input(idsInput(k.node())).toInts(), {}, k.inferShape()};
    require(std::ranges::is_sorted(segments.ids) && (segments.ids.empty() || segments.ids[0] >= 0),
            "Segment ids must start at 0 or above and never fall. Use an unsorted_segment op.");
    require(segments.ids.empty() || segments.ids.back() < segments.resultShape[0],
            "A segment id is not below the number of segments, {}.", segments.resultShape[0]);
    segments.rows = k.inputCount() > 2 ? k.input(1).toInts() : firstNumbers(data.dim(0));
    for (const std::int64_t row : segments.rows)
        require(0 <= row && row < data.dim(0), "There is no row {} among {}.", row, data.dim(0));
    return segments;
}

/// With `limits`, the totals start within those.
template <class Reducer>
Tensor folded(const Tensor& data, const Segments& segments, std::optional<Limits> limits = {}) {
    Tensor result(data.dtype(), segments.resultShape);
    const std::int64_t rowSize = segments.resultShape.from(1).elementCount();
    dispatch(typename Reducer::Types(), data.dtype(), [&]<class T>() {
        T start = Reducer::template start<T>;
        if constexpr (std::is_floating_point_v<T> || std::is_same_v<T, std::int32_t>)
            start = limits ? static_cast<T>(limits->clamped(start)) : start;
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
    setNarrowedOutput(k, folded<Reducer>(widenedFor<Reducer>(k.input(0)), Find(k)));
}

/// An unsorted segment with no rows has the dtype's last finite value in the other direction.
template <class Reducer>
void foldUnsortedExtremes(KernelContext& k) {
    setNarrowedOutput(k, folded<Reducer>(widenedFor<Reducer>(k.input(0)), unsortedSegments(k),
                                         limitsOf(k.outputDType(0))));
}

/// A sorted segment with no rows has the extreme 0.
template <class Reducer>
void foldSortedExtremes(KernelContext& k) {
    const Segments segments = sortedSegments(k);
    Tensor result = folded<Reducer>(widenedFor<Reducer>(k.input(0)), segments);
    const Tensor zero = Tensor::zeros(result.dtype(), {});
    const std::int64_t rowSize = segments.resultShape.from(1).elementCount();
    const Ints sizes = segments.sizes();
    for (std::int64_t id = 0; id < std::ssize(sizes); ++id)
        if (sizes[id] == 0)
            fillElements(zero, 0, result, id * rowSize, rowSize);
    setNarrowedOutput(k, std::move(result));
}

/// What the sum of each segment is divided by, as a column that broadcasts to a tensor of `rank`.
Tensor meanDivisors(const Ints& sizes, bool takesRoot, int rank) {
    Floats divisors;
    for (const double size : sizes)
        divisors.push_back(std::max(takesRoot ? std::sqrt(size) : size, 1.0));
    Shape column(rank, 1);
    column[0] = std::ssize(sizes);
    return Tensor::vector(divisors).reshaped(column);
}

template <bool TakesRoot>
void foldMeans(KernelContext& k) {
    const Segments segments = sortedSegments(k);
    const Tensor sums = folded<Summing>(widenedInput(k, 0), segments);
    setQuotientOutput(k, sums, meanDivisors(segments.sizes(), TakesRoot, sums.rank()));
}

/// Gives each row that was picked its share of its segment's gradient.
template <bool TakesRoot>
void unfoldMeans(KernelContext& k) {
    const Tensor& upstream = k.input(0);
    const Segments back{k.input(1).toInts(), k.input(2).toInts(), k.inferShape()};
    for (std::size_t index = 0; index < back.ids.size(); ++index)
        require(0 <= back.ids[index] && back.ids[index] < back.resultShape[0] &&
                    0 <= back.rows[index] && back.rows[index] < upstream.dim(0),
                "Row {} or segment {} is out of range.", back.ids[index], back.rows[index]);
    const Ints sizes = Segments{back.rows, {}, upstream.shape()}.sizes();
    const Tensor divisors = meanDivisors(sizes, TakesRoot, upstream.rank()).cast(upstream.dtype());
    dispatch(FloatTypes{}, upstream.dtype(), [&]<class T>() {
        k.setOutput(0, folded<Summing>(zipElements<T, std::divides<>>(upstream, divisors), back));
    });
}

std::int64_t pickedRowCount(const ShapeContext& c) {
    return c.input(1).withRank(1).merged(c.input(2)).dim(0);
}

Shapes sortedShape(const ShapeContext& c) {
    const PartialShape data = c.input(0).withRankAtLeast(1);
    const int idsIndex = idsInput(c.node());
    const std::int64_t rows = idsIndex == 2 ? pickedRowCount(c) : data.dim(0);
    const PartialShape ids = c.input(idsIndex).withRank(1);
    std::int64_t count = unknownSize;
    if (c.inputCount() == 4) {
        count = groupCount(c, 3);
    } else if (c.isRunning()) {
        require(ids.dim(0) == rows, "{} rows need as many segment ids, not {}.", rows, ids.dim(0));
        count = rows == 0 ? 0 : std::max<std::int64_t>(c.ints(idsIndex)->back() + 1, 0);
    }
    return {PartialShape{count}.concatenated(data.from(1))};
}

Shapes unsortedShape(const ShapeContext& c) {
    const PartialShape count{groupCount(c, 2)};
    const PartialShape ids = c.input(1);
    if (!ids.hasRank())
        return {ids};
    c.input(0).slice(0, ids.rank()).merged(ids);
    return {count.concatenated(c.input(0).from(ids.rank()))};
}

constexpr OpDef sortedOp(std::string_view type, std::string_view explanation, Kernel kernel,
                         GradientRule gradient,
                         std::string_view attributes = "T: {real}; Tindices: {index}") {
    return {.type = type,
            .explanation = explanation,
            .signature = "data: T, segment_ids: Tindices -> output: T",
            .attributes = attributes,
            .shape = sortedShape,
            .kernel = kernel,
            .gradient = gradient};
}

/// Ops that pick rows before they fold them. Each has a twin that is told the number of segments.
struct SparseSegmentOp {
    std::string_view type;
    std::string_view countedType;
    std::string_view explanation;
    Kernel kernel;
};

constexpr SparseSegmentOp sparseSegmentOps[] = {
    {"SparseSegmentSum", "SparseSegmentSumWithNumSegments",
     "Picks rows, and adds up those of each segment.", fold<Summing, sortedSegments>},
    {"SparseSegmentMean", "SparseSegmentMeanWithNumSegments",
     "Picks rows, and averages those of each segment.", foldMeans<false>},
    {"SparseSegmentSqrtN", "SparseSegmentSqrtNWithNumSegments",
     "Picks rows, and divides each segment's sum by the root of its size.", foldMeans<true>},
};

constexpr std::string_view ofPickedFloats = "T: {float32, float64}; Tidx: {index} = int32";

void addSparseSegmentOp(OpRegistry& registry, const SparseSegmentOp& sparse) {
    const bool sums = sparse.type.ends_with("Sum");
    OpDef op = sortedOp(sparse.type, sparse.explanation, sparse.kernel,
                        sums ? sparseSegmentSumGradient : sparseSegmentMeanGradient,
                        sums ? "T: {real}; Tidx: {index} = int32" : ofPickedFloats);
    op.signature = "data: T, indices: Tidx, segment_ids: int32 -> output: T";
    registry.add(op);
    op.type = sparse.countedType;
    op.signature =
        "data: T, indices: Tidx, segment_ids: int32, num_segments: Tnumsegments -> output: T";
    op.attributes =
        sums ? "T: {real}; Tidx: {index} = int32; Tnumsegments: {index} = int32"
             : "T: {float32, float64}; Tidx: {index} = int32; Tnumsegments: {index} = int32";
    registry.add(op);
}

constexpr OpDef unfoldingOp(std::string_view type, Kernel kernel) {
    return {.type = type,
            .explanation =
                "Shares the gradient of each segment among the rows that were picked for it.",
            .signature =
                "grad: T, indices: Tidx, segment_ids: int32, output_dim0: int32 -> output: T",
            .attributes = ofPickedFloats,
            .shape =
                [](const ShapeContext& c) {
                    pickedRowCount(c);
                    return Shapes{PartialShape{groupCount(c, 3)}.concatenated(
                        c.input(0).withRankAtLeast(1).from(1))};
                },
            .kernel = kernel};
}

constexpr OpDef unsortedOp(std::string_view type, std::string_view explanation, Kernel kernel,
                           GradientRule gradient) {
    const bool needsOrder = type.ends_with("Max") || type.ends_with("Min");
    return {.type = type,
            .explanation = explanation,
            .signature = "data: T, segment_ids: Tindices, num_segments: Tnumsegments -> output: T",
            .attributes = needsOrder
                              ? "T: {real}; Tindices: {index}; Tnumsegments: {index} = int32"
                              : "T: {number}; Tindices: {index}; Tnumsegments: {index} = int32",
            .shape = unsortedShape,
            .kernel = kernel,
            .gradient = gradient};
}

constexpr std::string_view ofSortedNumbers = "T: {number}; Tindices: {index}";

constexpr OpDef segmentOps[] = {
    sortedOp("SegmentSum", "Adds up the rows of each segment.", fold<Summing, sortedSegments>,
             segmentSumGradient, ofSortedNumbers),
    sortedOp("SegmentMean", "Averages the rows of each segment.", foldMeans<false>,
             segmentMeanGradient, ofSortedNumbers),
    sortedOp("SegmentProd", "Multiplies the rows of each segment.",
             fold<Multiplying, sortedSegments>, nullptr, ofSortedNumbers),
    sortedOp("SegmentMax", "Finds the largest values of each segment.",
             foldSortedExtremes<KeepingLargest>, segmentExtremeGradient),
    sortedOp("SegmentMin", "Finds the smallest values of each segment.",
             foldSortedExtremes<KeepingSmallest>, segmentExtremeGradient),
    unfoldingOp("SparseSegmentMeanGrad", unfoldMeans<false>),
    unfoldingOp("SparseSegmentSqrtNGrad", unfoldMeans<true>),
    unsortedOp("UnsortedSegmentSum", "Adds up the rows that have the same id.",
               fold<Summing, unsortedSegments>, unsortedSumGradient),
    unsortedOp("UnsortedSegmentProd", "Multiplies the rows that have the same id.",
               fold<Multiplying, unsortedSegments>, nullptr),
    unsortedOp("UnsortedSegmentMax", "Finds the largest values of the rows that have the same id.",
               foldUnsortedExtremes<KeepingLargest>, unsortedExtremeGradient),
    unsortedOp("UnsortedSegmentMin", "Finds the smallest values of the rows that have the same id.",
               foldUnsortedExtremes<KeepingSmallest>, unsortedExtremeGradient),
};

} // namespace

void addSegmentOps(OpRegistry& registry) {
    for (const OpDef& op : segmentOps)
        registry.add(op);
    for (const SparseSegmentOp& op : sparseSegmentOps)
        addSparseSegmentOp(registry, op);
}

} // namespace flowstep
