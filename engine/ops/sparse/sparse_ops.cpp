#include "engine/ops/sparse/sparse_ops.h"

#include "engine/ops/sparse/sparse_support.h"
#include "engine/tensor/dispatch.h"

#include <algorithm>
#include <numeric>

namespace flowstep {
namespace {

using namespace array;
using sparse::checkSparse;

void makeDense(KernelContext& k) {
    Tensor dense = filledWith(k.input(3), k.inferShape());
    const Tensor& given = k.input(0);
    require(given.rank() <= 2, "The indices can be at most a matrix, not of shape {}.",
            given.shape());
    const Tensor tuples = given.rank() == 2 ? given : given.reshaped({given.size(), 1});
    require(tuples.dim(1) == dense.rank(), "Tuples of {} indices do not suit shape {}.",
            tuples.dim(1), dense.shape());
    const Ints positions = flatIndices(tuples, dense.shape());
    require(k.input(2).rank() == 0 || k.input(2).shape() == Shape{std::ssize(positions)},
            "{} indices need a scalar or as many values, not shape {}.", positions.size(),
            k.input(2).shape());
    const Tensor values = broadcastTo(k.input(2), {std::ssize(positions)});
    const auto disorder = std::ranges::adjacent_find(positions, std::greater_equal());
    require(disorder == positions.end() || !k.attr<bool>("validate_indices"),
            "indices[{}] is repeated or out of order. tf.sparse_reorder puts them in order.",
            disorder - positions.begin() + 1);
    combineRows(Combine::Replace, dense, positions, values);
    k.setOutput(0, std::move(dense));
}

Gradients denseGradient(GradientContext& c) {
    Builder& b = c.builder();
    Output tuples = c.input(0);
    if (tuples.shape().hasRank() && tuples.shape().rank() < 2)
        tuples = compose::reshape(b, tuples, Ints{-1, 1});
    const Output picked = c.op("GatherNd", {c.upstream(), tuples});
    const Output total = compose::reduceSum(b, c.upstream());
    const Output pickedSum = compose::reduceSum(b, picked);
    const Output byDefault = sub(b, total, pickedSum);
    return {compose::zerosLike(b, c.input(0)), compose::zerosLike(b, c.input(1)),
            c.input(2).shape().rank() == 0 ? pickedSum : picked, byDefault};
}

constexpr OpDef toDenseOp{
    .type = "SparseToDense",
    .explanation = "Makes a tensor with given values at given indices, and a default elsewhere.",
    .signature = "sparse_indices: Tindices, output_shape: Tindices, sparse_values: T, "
                 "default_value: T -> dense: T",
    .attributes = "validate_indices: bool = true; T: type; Tindices: {index}",
    .shape = [](const ShapeContext& c) { return Shapes{shapeInput(c, 1)}; },
    .kernel = makeDense,
    .gradient = denseGradient,
};

Shapes sparseProductShape(const ShapeContext& c) {
    checkSparse(c).merged({unknownSize, 2});
    const PartialShape left = shapeInput(c, 2).withRank(2);
    const PartialShape right = c.input(3).withRank(2);
    const int rows = c.attr<bool>("adjoint_a") ? 1 : 0;
    const int columns = c.attr<bool>("adjoint_b") ? 0 : 1;
    mergeSizes(left.dim(1 - rows), right.dim(1 - columns));
    return {{left.dim(rows), right.dim(columns)}};
}

void multiplySparse(KernelContext& k) {
    Tensor product = Tensor::zeros(k.outputDType(0), k.inferShape());
    flatIndices(k.input(0), Shape(k.input(2).toInts()));
    const Ints indices = k.input(0).toInts();
    View view = View::of(k.input(3).shape());
    view = k.attr<bool>("adjoint_b") ? view.permuted(Ints{1, 0}) : view;
    const Tensor right = aliasOrCopyOf(k.input(3), view, view.shape);
    const int rowAxis = k.attr<bool>("adjoint_a") ? 1 : 0;
    const std::int64_t width = product.dim(1);
    dispatch(RealTypes{}, product.dtype(), [&]<class T>() {
        for (std::size_t pair = 0; const T value : k.input(1).values<T>()) {
            T* sums = product.mutableValues<T>().data() + indices[pair + rowAxis] * width;
            const T* row = right.values<T>().data() + indices[pair + 1 - rowAxis] * width;
            for (std::int64_t column = 0; column < width; ++column)
                sums[column] += value * row[column];
            pair += 2;
        }
    });
    k.setOutput(0, std::move(product));
}

Gradients sparseProductGradients(GradientContext& c) {
    Builder& b = c.builder();
    const bool flipsLeft = c.attr<bool>("adjoint_a");
    const auto asUsed = [&](Output right) {
        return c.attr<bool>("adjoint_b") ? compose::transpose(b, right) : right;
    };
    const auto indicesOn = [&](int axis) {
        return compose::subscript(b, c.input(0),
                                  {compose::Subscript::all(), compose::Subscript::index(axis)});
    };
    const Output byRight =
        asUsed(c.op("SparseTensorDenseMatMul", {c.input(0), c.input(1), c.input(2), c.upstream()},
                    {{"adjoint_a", !flipsLeft}}));
    const Outputs indices{indicesOn(0), indicesOn(1)};
    const Outputs factors{c.op("GatherV2", {c.upstream(), indices[flipsLeft ? 1 : 0], 0}),
                          c.op("GatherV2", {asUsed(c.input(3)), indices[flipsLeft ? 0 : 1], 0})};
    return {{}, compose::reduceSum(b, mul(b, factors[0], factors[1]), 1), {}, byRight};
}

constexpr OpDef sparseDenseMatMulOp{
    .type = "SparseTensorDenseMatMul",
    .explanation = "Multiplies a sparse matrix by a dense one.",
    .signature = "a_indices: Tindices, a_values: T, a_shape: int64, b: T -> product: T",
    .attributes = "T: {float32, float64, index}; Tindices: {index} = int64; "
                  "adjoint_a: bool = false; adjoint_b: bool = false",
    .shape = sparseProductShape,
    .kernel = multiplySparse,
    .gradient = sparseProductGradients,
};

/// A sequence for each index of all axes but the last.
std::vector<Strings> sequencesOf(const KernelContext& k, int first, const Shape& batch) {
    const Tensor& indices = k.input(first);
    const View leading = View::of(indices.shape()).narrowed(1, 0, batch.rank());
    std::vector<Strings> sequences(batch.elementCount());
    std::int64_t entry = 0;
    for (const std::int64_t position : flatIndices(copyOf(indices, leading, leading.shape), batch))
        sequences[position].push_back(bytesAt(k.input(first + 1), entry++));
    return sequences;
}

std::size_t editsBetween(const Strings& from, const Strings& to) {
    std::vector<std::size_t> costs(to.size() + 1);
    std::iota(costs.begin(), costs.end(), 0);
    for (const std::string& token : from) {
        std::size_t diagonal = costs[0]++;
        for (std::size_t end = 1; end < costs.size(); ++end) {
            const std::size_t replacing = diagonal + (token == to[end - 1] ? 0 : 1);
            diagonal = costs[end];
            costs[end] = std::min({replacing, costs[end] + 1, costs[end - 1] + 1});
        }
    }
    return costs.back();
}

Shapes distancesShape(const ShapeContext& c) {
    mergeSizes(checkSparse(c).dim(1), checkSparse(c, 3).dim(1));
    const auto first = c.ints(2);
    const auto second = c.ints(5);
    if (!first || !second)
        return Shapes(1);
    require(first->size() >= 2, "The sequences need an axis of their own, after the batch's.");
    Dims dims;
    for (std::size_t axis = 0; axis + 1 < first->size(); ++axis)
        dims.push_back(std::max({(*first)[axis], (*second)[axis], std::int64_t{0}}));
    return {dims};
}

void measureEdits(KernelContext& k) {
    Tensor& distances = k.allocateOutput(0, k.inferShape());
    const auto guesses = sequencesOf(k, 0, distances.shape());
    const auto truths = sequencesOf(k, 3, distances.shape());
    for (std::size_t index = 0; float& distance : distances.mutableValues<float>()) {
        distance = static_cast<float>(editsBetween(guesses[index], truths[index]));
        if (distance > 0 && k.attr<bool>("normalize"))
            distance /= static_cast<float>(truths[index].size());
        ++index;
    }
}

constexpr OpDef editDistanceOp{
    .type = "EditDistance",
    .explanation = "Counts the insertions, deletions and replacements between pairs of sequences.",
    .signature = "hypothesis_indices: int64, hypothesis_values: T, hypothesis_shape: int64, "
                 "truth_indices: int64, truth_values: T, truth_shape: int64 -> output: float32",
    .attributes = "normalize: bool = true; T: {number, bool, string}",
    .shape = distancesShape,
    .kernel = measureEdits,
    .gradient = noGradient,
};

} // namespace

void addSparseOps(OpRegistry& registry) {
    for (const OpDef& op : {toDenseOp, sparseDenseMatMulOp, editDistanceOp})
        registry.add(op);
    addSparseArithmeticOps(registry);
    addSparseArrangingOps(registry);
    addSparsePackingOps(registry);
}

} // namespace flowstep
