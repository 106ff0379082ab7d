// The ops that compute with the values of sparse tensors.
#include "engine/ops/sparse/sparse_ops.h"
#include "engine/ops/sparse/sparse_support.h"
#include "engine/tensor/dispatch.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace flowstep {
namespace {

using namespace sparse;
using array::Combine;
using array::combineRows;

/// The distinct tuples in order, and for each given one its place among them.
struct Groups {
    explicit Groups(const std::vector<Ints>& tuples) : places(tuples.size()) {
        for (const std::int64_t row : canonicalOrder(tuples)) {
            if (keys.empty() || keys.back() != tuples[row]) {
                keys.push_back(tuples[row]);
                firstRows.push_back(row);
            }
            places[row] = std::ssize(keys) - 1;
        }
    }

    Tensor reduce(Combine how, const Tensor& values) const {
        Tensor results = how == Combine::Add ? Tensor::zeros(values.dtype(), {std::ssize(keys)})
                                             : takeAlong(values, 0, firstRows);
        combineRows(how, results, places, values);
        return results;
    }

    std::vector<Ints> keys;
    Ints firstRows;
    Ints places;
};

/// Combines two sparse tensors wherever either has an entry. The other counts as zero there.
Entries combined(const KernelContext& k, Combine how) {
    Entries first(k, 0);
    const Entries second(k, 3);
    require(first.sizes == second.sizes, "The sparse tensors have the shapes {} and {}.",
            Shape(first.sizes), Shape(second.sizes));
    const std::int64_t count = first.values.size();
    first.indices.insert(first.indices.end(), second.indices.begin(), second.indices.end());
    const Groups groups(first.indices);
    const auto spread = [&](const Tensor& values, std::int64_t start) {
        Tensor all = Tensor::zeros(values.dtype(), {std::ssize(groups.keys)});
        const auto from = groups.places.begin() + start;
        combineRows(Combine::Add, all, Ints(from, from + values.size()), values);
        return all;
    };
    Ints every(groups.keys.size());
    std::iota(every.begin(), every.end(), 0);
    first.values = spread(first.values, 0);
    combineRows(how, first.values, every, spread(second.values, count));
    first.indices = groups.keys;
    return first;
}

template <Combine how>
void combineBoth(KernelContext& k) {
    const Entries result = combined(k, how);
    k.setOutput(0, indexMatrix(result.indices, result.rank()));
    k.setOutput(1, result.values);
}

/// Only a sum of two entries is held against the threshold.
void add(KernelContext& k) {
    const Entries sum = combined(k, Combine::Add);
    require(k.input(6).rank() == 0, "The threshold must be a scalar.");
    std::map<Ints, int> terms;
    for (const int input : {0, 3})
        for (const Ints& tuple : tuplesOf(k.input(input)))
            ++terms[tuple];
    const double threshold = k.input(6).cast(DType::Float64).item<double>();
    const Tensor wide = sum.values.cast(DType::Complex128);
    Ints kept;
    for (std::int64_t row = 0; const auto value : wide.values<std::complex<double>>()) {
        if (terms[sum.indices[row]] < 2 || !(std::abs(value) < threshold))
            kept.push_back(row);
        ++row;
    }
    k.setOutput(0, takeAlong(indexMatrix(sum.indices, sum.rank()), 0, kept));
    k.setOutput(1, takeAlong(sum.values, 0, kept));
    k.setOutput(2, k.input(2));
}

template <int outputCount>
Shapes bothShapes(const ShapeContext& c) {
    Shapes shapes = resultShapes(mergeSizes(checkSparse(c).dim(1), checkSparse(c, 3).dim(1)));
    shapes.resize(outputCount);
    return shapes;
}

/// The dense tensor is stretched to the sparse one's shape, and never the other way.
template <Combine how>
void combineWithDense(KernelContext& k) {
    Entries entries(k, 0);
    const Tensor& dense = k.input(3);
    const int missing = entries.rank() - dense.rank();
    for (int axis = 0; axis < dense.rank(); ++axis)
        require(missing >= 0 &&
                    (dense.dim(axis) == 1 || dense.dim(axis) == entries.sizes[missing + axis]),
                "A dense tensor of shape {} cannot be stretched to the sparse one's, {}.",
                dense.shape(), Shape(entries.sizes));
    Ints every;
    for (Ints& tuple : entries.indices) {
        tuple.erase(tuple.begin(), tuple.begin() + missing);
        for (int axis = 0; axis < dense.rank(); ++axis)
            tuple[axis] = dense.dim(axis) == 1 ? 0 : tuple[axis];
        every.push_back(std::ssize(every));
    }
    const Ints positions =
        array::flatIndices(indexMatrix(entries.indices, dense.rank()), dense.shape());
    Tensor result = entries.values.clone();
    combineRows(how, result, every, takeAlong(dense.reshaped({dense.size()}), 0, positions));
    k.setOutput(0, std::move(result));
}

Shapes valuesShape(const ShapeContext& c) {
    return {{checkSparse(c).dim(0)}};
}

template <bool multiplies>
Gradients scalingGradient(GradientContext& c) {
    Builder& b = c.builder();
    const Output denseShape = compose::shapeOf(b, c.input(3), DType::Int64);
    const Output missing = sub(b, compose::sizeOf(b, c.input(2)), compose::sizeOf(b, denseShape));
    const Output padded = compose::concat(
        b, Outputs{compose::ones(b, compose::expandDims(b, missing, 0), DType::Int64), denseShape},
        0);
    const Output indices = c.op("FloorMod", {c.input(0), padded});
    const Output factors = c.op("GatherNd", {compose::reshape(b, c.input(3), padded), indices});
    const Output byValues = c.op(multiplies ? "Mul" : "RealDiv", {c.upstream(), factors});
    const Output byFactors =
        multiplies ? mul(b, c.upstream(), c.input(1)) : c.op("Neg", {mul(b, byValues, c.output())});
    const Output byDense = c.op("ScatterNd", {indices, byFactors, padded});
    return {{}, byValues, {}, compose::reshape(b, byDense, denseShape)};
}

/// Each entry of the result stands for those that differ only along the given axes.
Entries reduced(const KernelContext& k, Combine how) {
    Entries entries(k, 0);
    entries.requireInside();
    std::vector<bool> isReduced(entries.rank());
    for (const std::int64_t axis : k.input(3).toInts()) {
        require(-entries.rank() <= axis && axis < entries.rank(),
                "A tensor of rank {} has no axis {}.", entries.rank(), axis);
        isReduced[(axis + entries.rank()) % entries.rank()] = true;
    }
    const auto reduce = [&](Ints& numbers, std::int64_t kept) {
        for (std::size_t axis = numbers.size(); axis-- > 0;)
            if (isReduced[axis] && k.attr<bool>("keep_dims"))
                numbers[axis] = kept;
            else if (isReduced[axis])
                numbers.erase(numbers.begin() + static_cast<int>(axis));
    };
    reduce(entries.sizes, 1);
    for (Ints& tuple : entries.indices)
        reduce(tuple, 0);
    const Groups groups(entries.indices);
    entries.values = groups.reduce(how, entries.values);
    entries.indices = groups.keys;
    return entries;
}

template <Combine how>
void reduceToDense(KernelContext& k) {
    const Entries result = reduced(k, how);
    Tensor dense = Tensor::zeros(result.values.dtype(), Shape(result.sizes));
    combineRows(Combine::Replace, dense,
                array::flatIndices(indexMatrix(result.indices, result.rank()), dense.shape()),
                result.values);
    k.setOutput(0, std::move(dense));
}

template <Combine how>
void reduceToSparse(KernelContext& k) {
    const Entries result = reduced(k, how);
    k.setOutput(0, indexMatrix(result.indices, result.rank()));
    k.setOutput(1, result.values);
    k.setOutput(2, Tensor::vector(result.sizes));
}

/// For each entry, the element of `sums` that it went into.
Output spreadBack(GradientContext& c, Output sums, Output axes) {
    Builder& b = c.builder();
    const Output kept = compose::cast(
        b, keptDimsShape(b, compose::cast(b, c.input(2), DType::Int32), axes), DType::Int64);
    return c.op("GatherNd",
                {compose::reshape(b, sums, kept), c.op("FloorMod", {c.input(0), kept})});
}

void softmax(KernelContext& k) {
    Entries entries(k, 0);
    require(entries.rank() >= 2, "The tensor needs at least two axes, not {}.", entries.rank());
    // TensorFlow gives the results in the order of the indices, whatever order those came in.
    const Ints order = canonicalOrder(entries.indices);
    for (Ints& tuple : entries.indices)
        tuple.pop_back();
    const Groups rows(entries.indices);
    Ints every(order.size());
    std::iota(every.begin(), every.end(), 0);
    Tensor powers = entries.values.clone();
    combineRows(Combine::Subtract, powers, every,
                takeAlong(rows.reduce(Combine::Maximum, powers), 0, rows.places));
    dispatch(FloatTypes{}, powers.dtype(), [&]<class T>() {
        for (T& value : powers.mutableValues<T>())
            value = std::exp(value);
    });
    combineRows(Combine::Divide, powers, every,
                takeAlong(rows.reduce(Combine::Add, powers), 0, rows.places));
    k.setOutput(0, takeAlong(powers, 0, order));
}

Gradients softmaxGradient(GradientContext& c) {
    Builder& b = c.builder();
    const Output last = b.constant(Tensor::vector(std::vector{-1}));
    const Output sums =
        c.op("SparseReduceSum", {c.input(0), mul(b, c.output(), c.upstream()), c.input(2), last});
    return {{}, mul(b, sub(b, c.upstream(), spreadBack(c, sums, last)), c.output())};
}

void addTwoSidedOps(OpRegistry& registry) {
    constexpr std::string_view extremes =
        "a_indices: int64, a_values: T, a_shape: int64, b_indices: int64, b_values: T, b_shape: "
        "int64 -> output_indices: int64, output_values: T";
    constexpr std::string_view withDense =
        "sp_indices: int64, sp_values: T, sp_shape: int64, dense: T -> output: T";
    for (const OpDef& op : std::initializer_list<OpDef>{
             {"SparseAdd", "Adds two sparse tensors.",
              "a_indices: int64, a_values: T, a_shape: int64, b_indices: int64, b_values: T, "
              "b_shape: int64, thresh: Treal -> sum_indices: int64, sum_values: T, sum_shape: "
              "int64",
              "T: {number}; Treal: {real}", bothShapes<3>, add,
              [](GradientContext& c) {
                  const Node& back = c.builder().node(
                      "SparseAddGrad", {c.upstream(1), c.input(0), c.input(3), c.output()});
                  return Gradients{{}, back.output(0), {}, {}, back.output(1)};
              }},
             {"SparseAddGrad", "Sends the gradients of a sum back to the entries of both sides.",
              "backprop_val_grad: T, a_indices: int64, b_indices: int64, sum_indices: int64 -> "
              "a_val_grad: T, b_val_grad: T",
              "T: {number}",
              [](const ShapeContext& c) {
                  return Shapes{{c.input(1).withRank(2).dim(0)}, {c.input(2).withRank(2).dim(0)}};
              },
              [](KernelContext& k) {
                  for (const int side : {0, 1})
                      k.setOutput(side, gradientsAt(tuplesOf(k.input(1 + side)),
                                                    tuplesOf(k.input(3)), k.input(0)));
              },
              noGradient},
             {"SparseSparseMaximum", "Takes the larger of two sparse tensors at each place.",
              extremes, "T: {real}", bothShapes<2>, combineBoth<Combine::Maximum>},
             {"SparseSparseMinimum", "Takes the smaller of two sparse tensors at each place.",
              extremes, "T: {real}", bothShapes<2>, combineBoth<Combine::Minimum>},
             {"SparseDenseCwiseMul", "Multiplies the entries of a sparse tensor by a dense one.",
              withDense, "T: {number}", valuesShape, combineWithDense<Combine::Multiply>,
              scalingGradient<true>},
             {"SparseDenseCwiseDiv", "Divides the entries of a sparse tensor by a dense one.",
              withDense, "T: {number}", valuesShape, combineWithDense<Combine::Divide>,
              scalingGradient<false>},
             {"SparseDenseCwiseAdd", "Adds a dense tensor to the entries of a sparse one.",
              withDense, "T: {number}", valuesShape, combineWithDense<Combine::Add>}})
        registry.add(op);
}

void addReductions(OpRegistry& registry) {
    constexpr std::string_view toDense =
        "input_indices: int64, input_values: T, input_shape: int64, reduction_axes: int32 -> "
        "output: T";
    constexpr std::string_view toSparse =
        "input_indices: int64, input_values: T, input_shape: int64, reduction_axes: int32 -> "
        "output_indices: int64, output_values: T, output_shape: int64";
    constexpr std::string_view sums = "Sums the entries of a sparse tensor along some axes.";
    constexpr std::string_view maxima =
        "Finds the largest entry of a sparse tensor along some axes.";
    constexpr std::string_view ofNumbers = "keep_dims: bool = false; T: {number}";
    constexpr std::string_view ofReals = "keep_dims: bool = false; T: {real}";
    for (const OpDef& op : std::initializer_list<OpDef>{
             {"SparseReduceSum", sums, toDense, ofNumbers, nullptr, reduceToDense<Combine::Add>,
              [](GradientContext& c) {
                  return Gradients{{}, spreadBack(c, c.upstream(), c.input(3))};
              }},
             {"SparseReduceSumSparse", sums, toSparse, ofNumbers, nullptr,
              reduceToSparse<Combine::Add>},
             {"SparseReduceMax", maxima, toDense, ofReals, nullptr,
              reduceToDense<Combine::Maximum>},
             {"SparseReduceMaxSparse", maxima, toSparse, ofReals, nullptr,
              reduceToSparse<Combine::Maximum>},
             {"SparseSoftmax",
              "Turns the entries of each row of a sparse tensor into probabilities.",
              "sp_indices: int64, sp_values: T, sp_shape: int64 -> output: T",
              "T: {float32, float64}", valuesShape, softmax, softmaxGradient}})
        registry.add(op);
}

} // namespace

void addSparseArithmeticOps(OpRegistry& registry) {
    addTwoSidedOps(registry);
    addReductions(registry);
}

} // namespace flowstep
