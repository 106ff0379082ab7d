#include "engine/ops/array/array_support.h"
#include "engine/tensor/dispatch.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace flowstep {
namespace {

using namespace array;

/// One row per position, holding its index on each axis of `shape`.
Tensor unravel(const Ints& positions, const Shape& shape) {
    Tensor tuples(DType::Int64, {std::ssize(positions), shape.rank()});
    auto tuple = tuples.mutableValues<std::int64_t>().begin();
    for (std::int64_t rest : positions) {
        for (int axis = shape.rank() - 1; axis >= 0; --axis) {
            tuple[axis] = rest % shape[axis];
            rest /= shape[axis];
        }
        tuple += shape.rank();
    }
    return tuples;
}

/// A cast to bool would look at only the real part of a complex number.
Tensor nonZeroFlags(const Tensor& x) {
    if (!isComplex(x.dtype()))
        return x.cast(DType::Bool);
    Tensor flags(DType::Bool, x.shape());
    const Tensor numbers = x.cast(DType::Complex128);
    std::ranges::transform(numbers.values<Complex128>(), flags.mutableValues<bool>().begin(),
                           [](Complex128 z) { return z != 0.0; });
    return flags;
}

void findTrue(KernelContext& k) {
    require(k.input(0).rank() > 0, "A scalar has no indices to list.");
    const Tensor flags = nonZeroFlags(k.input(0));
    const auto isTrue = flags.values<bool>();
    Ints positions;
    for (std::int64_t position = 0; position < flags.size(); ++position)
        if (isTrue[position])
            positions.push_back(position);
    k.setOutput(0, unravel(positions, flags.shape()));
}

constexpr OpDef whereOp{
    .type = "Where",
    .explanation = "Lists the indices of the elements that are true or not zero.",
    .signature = "input: T -> index: int64",
    .attributes = "T: {number, bool} = bool",
    .shape =
        [](const ShapeContext& c) {
            return Shapes{{unknownSize, c.input(0).rank()}};
        },
    .kernel = findTrue,
    .gradient = noGradient,
};

void unravelIndices(KernelContext& k) {
    const Shape result = k.inferShape();
    const Shape shape(k.input(1).toInts());
    const Ints positions = k.input(0).toInts();
    for (const std::int64_t position : positions)
        require(0 <= position && position < shape.elementCount(), "Shape {} has no element {}.",
                shape, position);
    const Tensor tuples = unravel(positions, shape);
    k.setOutput(0, copyOf(tuples, View::of(tuples.shape()).permuted(Ints{1, 0}), result)
                       .cast(k.outputDType(0)));
}

constexpr OpDef unravelIndexOp{
    .type = "UnravelIndex",
    .explanation = "Turns positions in a flattened tensor into an index for each axis.",
    .signature = "indices: Tidx, dims: Tidx -> output: Tidx",
    .attributes = "Tidx: {index} = int32",
    .shape =
        [](const ShapeContext& c) {
            require(c.input(0).rank() <= 1, "The indices must be a scalar or a vector.");
            return Shapes{c.input(1).withRank(1).concatenated(c.input(0))};
        },
    .kernel = unravelIndices,
    .gradient = noGradient,
};

/// Numbers the distinct values of one or more tensors, in the order in which they first come.
class ValueNumbering {
public:
    Ints numbersOf(const Tensor& tensor) {
        const bool isReal = isFloating(tensor.dtype());
        const Tensor values = isReal ? tensor.cast(DType::Float64) : tensor;
        Ints numbers;
        for (std::int64_t index = 0; index < values.size(); ++index)
            numbers.push_back(isReal ? numberOfReal(values.values<double>()[index])
                                     : numberOf(bytesAt(values, index)));
        return numbers;
    }
    std::int64_t count() const { return m_count; }

private:
    /// No NaN equals another, and the two zeros are one value.
    std::int64_t numberOfReal(double value) {
        value += 0.0;
        return std::isnan(value) ? m_count++
                                 : numberOf({reinterpret_cast<const char*>(&value), sizeof value});
    }
    std::int64_t numberOf(std::string bytes) {
        const auto [entry, isNew] = m_numbers.try_emplace(std::move(bytes), m_count);
        m_count += isNew ? 1 : 0;
        return entry->second;
    }

    std::unordered_map<std::string, std::int64_t> m_numbers;
    std::int64_t m_count = 0;
};

Shapes uniqueShapes(const ShapeContext& c) {
    Shapes shapes(c.node().outputCount(), PartialShape::ofRank(1));
    shapes[1] = c.input(0).hasRank() ? c.input(0).withRank(1) : c.input(0);
    return shapes;
}

void findUnique(KernelContext& k) {
    uniqueShapes(ShapeContext(k.node(), &k));
    ValueNumbering numbering;
    const Ints numbers = numbering.numbersOf(k.input(0));
    Ints firsts;
    Ints counts(numbering.count());
    for (std::int64_t position = 0; position < std::ssize(numbers); ++position)
        if (counts[numbers[position]]++ == 0)
            firsts.push_back(position);
    k.setOutput(0, takeAlong(k.input(0), 0, firsts));
    k.setOutput(1, Tensor::fromInts(numbers, k.outputDType(1)));
    if (k.outputCount() > 2)
        k.setOutput(2, Tensor::fromInts(counts, k.outputDType(2)));
}

constexpr OpDef uniqueOp{
    .type = "Unique",
    .explanation = "Lists the distinct values of a vector, and which of them each element is.",
    .signature = "x: T -> y: T, idx: out_idx",
    .attributes = "T: {real, bool, string}; out_idx: {index} = int32",
    .shape = uniqueShapes,
    .kernel = findUnique,
};

Shapes differenceShapes(const ShapeContext& c) {
    c.input(0).withRank(1);
    c.input(1).withRank(1);
    return {PartialShape::ofRank(1), PartialShape::ofRank(1)};
}

void findDifference(KernelContext& k) {
    differenceShapes(ShapeContext(k.node(), &k));
    ValueNumbering numbering;
    numbering.numbersOf(k.input(1));
    const std::int64_t excluded = numbering.count();
    const Ints numbers = numbering.numbersOf(k.input(0));
    Ints kept;
    for (std::int64_t position = 0; position < std::ssize(numbers); ++position)
        if (numbers[position] >= excluded)
            kept.push_back(position);
    k.setOutput(0, takeAlong(k.input(0), 0, kept));
    k.setOutput(1, Tensor::fromInts(kept, k.outputDType(1)));
}

constexpr OpDef listDiffOp{
    .type = "ListDiff",
    .explanation = "Gives the elements of one vector that are not in another, and their indices.",
    .signature = "x: T, y: T -> out: T, idx: out_idx",
    .attributes = uniqueOp.attributes,
    .shape = differenceShapes,
    .kernel = findDifference,
};

template <class T>
void findBounds(const KernelContext& k, std::span<std::int64_t> places) {
    const Tensor sorted = k.input(0).cast(dtypeOf<T>);
    const Tensor values = k.input(1).cast(dtypeOf<T>);
    const bool isLower = k.node().type() == "LowerBound";
    for (std::int64_t index = 0; index < values.size(); ++index) {
        const auto row =
            sorted.values<T>().subspan(index / values.dim(1) * sorted.dim(1), sorted.dim(1));
        const T value = values.values<T>()[index];
        places[index] = std::ranges::partition_point(
                            row, [&](T item) { return isLower ? item < value : !(value < item); }) -
                        row.begin();
    }
}

constexpr OpDef lowerBoundOp{
    .type = "LowerBound",
    .explanation = "Finds where values would have to go to keep sorted rows in order.",
    .signature = "sorted_inputs: T, values: T -> output: out_type",
    .attributes = "T: {floating, index, int8, int16, uint8, uint16}; out_type: {index} = int32",
    .shape =
        [](const ShapeContext& c) {
            const std::int64_t rows = c.input(0).withRank(2).dim(0);
            return Shapes{c.input(1).merged({c.isRunning() ? rows : unknownSize, unknownSize})};
        },
    .kernel =
        [](KernelContext& k) {
            Tensor places(DType::Int64, k.inferShape());
            (isFloating(k.input(0).dtype())
                 ? findBounds<double>
                 : findBounds<std::int64_t>)(k, places.mutableValues<std::int64_t>());
            k.setOutput(0, places.cast(k.outputDType(0)));
        },
    .gradient = noGradient,
};

} // namespace

void addSearchOps(OpRegistry& registry) {
    for (const OpDef& op : {whereOp, unravelIndexOp, uniqueOp, listDiffOp, lowerBoundOp})
        registry.add(op);
    registry.add(respelled(uniqueOp, "UniqueWithCounts",
                           "x: T -> y: T, idx: out_idx, count: out_idx", uniqueOp.attributes));
    registry.addAlias("UpperBound", "LowerBound");
}

} // namespace flowstep
