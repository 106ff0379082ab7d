#include "engine/ops/array/array_support.h"
#include "engine/ops/nn/nn_ops.h"

#include <algorithm>
#include <set>

// The ops on sets and sparse tensors that losses and metrics are built from.
namespace flowstep {
namespace {

Shapes rowSetShapes(const ShapeContext& c) {
    const PartialShape first = c.input(0).withRankAtLeast(2);
    const PartialShape second = c.input(1).withRankAtLeast(2);
    if (first.hasRank() && second.hasRank())
        first.slice(0, first.rank() - 1).merged(second.slice(0, second.rank() - 1));
    const std::int64_t rank = std::max(first.rank(), second.rank());
    return {{unknownSize, rank}, {unknownSize}, {rank}};
}

Ints combineSets(const std::string& operation, const std::set<std::int64_t>& a,
                 const std::set<std::int64_t>& b) {
    Ints members;
    const auto next = std::back_inserter(members);
    if (operation == "union")
        std::ranges::set_union(a, b, next);
    else if (operation == "intersection")
        std::ranges::set_intersection(a, b, next);
    else if (operation == "a-b")
        std::ranges::set_difference(a, b, next);
    else
        std::ranges::set_difference(b, a, next);
    return members;
}

void combineRowSets(KernelContext& k) {
    k.validate();
    const Shape outer = k.input(0).shape().slice(0, k.input(0).rank() - 1);
    const std::array all{k.input(0).toInts(), k.input(1).toInts()};
    const auto setAt = [&](int input, std::int64_t row) {
        const std::int64_t width = k.input(input).dim(-1);
        const auto start = all[input].begin() + row * width;
        return std::set(start, start + width);
    };
    const std::int64_t rows = all[0].empty() && all[1].empty() ? 0 : outer.elementCount();
    Ints place(outer.size() + 1);
    Ints indices;
    Ints values;
    std::int64_t widest = 0;
    for (std::int64_t row = 0; row < rows; ++row) {
        place.back() = 0;
        for (const std::int64_t member :
             combineSets(k.attr<std::string>("set_operation"), setAt(0, row), setAt(1, row))) {
            indices.insert(indices.end(), place.begin(), place.end());
            values.push_back(member);
            widest = std::max(widest, ++place.back());
        }
        for (int axis = outer.rank() - 1; axis >= 0 && ++place[axis] == outer[axis]; --axis)
            place[axis] = 0;
    }
    k.setOutput(0, Tensor::vector(indices).reshaped({std::ssize(values), std::ssize(place)}));
    k.setOutput(1, Tensor::vector(values).cast(k.outputDType(1)));
    k.setOutput(2, Tensor::fromInts(outer.concatenated({widest}), DType::Int64));
}

/// `validate_indices` is about sparse inputs, of which it has none.
constexpr OpDef rowSetsOp{
    .type = "DenseToDenseSetOperation",
    .explanation = "Takes each row of two tensors as a set, and gives their difference, "
                   "intersection or union.",
    .signature = "set1: T, set2: T -> result_indices: int64, result_values: T, result_shape: int64",
    .attributes = "set_operation: string {a-b, b-a, intersection, union}; "
                  "validate_indices: bool = true; T: {index, int8, int16, uint8, uint16}",
    .shape = rowSetShapes,
    .kernel = combineRowSets,
    .gradient = noGradient,
};

void addSparseToDense(KernelContext& k) {
    Tensor sum = k.input(3).clone();
    const Tensor& indices = k.input(0);
    require(k.input(1).rank() == 1 && indices.shape() == Shape{k.input(1).size(), sum.rank()},
            "Indices of shape {} and values of shape {} do not suit a tensor of shape {}.",
            indices.shape(), k.input(1).shape(), sum.shape());
    const Shape claimed(k.input(2).toInts());
    require(claimed == sum.shape(), "A sparse tensor of shape {} cannot be added to shape {}.",
            claimed, sum.shape());
    array::combineRows(array::Combine::Add, sum, array::flatIndices(indices, sum.shape()),
                       k.input(1));
    k.setOutput(0, std::move(sum));
}

constexpr OpDef sparseDenseAddOp{
    .type = "SparseTensorDenseAdd",
    .explanation = "Adds a sparse tensor to a dense one.",
    .signature = "a_indices: Tindices, a_values: T, a_shape: Tindices, b: T -> output: T",
    .attributes = "T: {number}; Tindices: {index}",
    .shape =
        [](const ShapeContext& c) {
            c.input(0).withRank(2);
            c.input(1).withRank(1);
            return Shapes{c.input(3)};
        },
    .kernel = addSparseToDense,
    .gradient =
        [](GradientContext& c) {
            return Gradients{{}, c.op("GatherNd", {c.upstream(), c.input(0)}), {}, c.upstream()};
        },
};

} // namespace

void addMetricOps(OpRegistry& registry) {
    registry.add(rowSetsOp);
    registry.add(sparseDenseAddOp);
}

} // namespace flowstep
