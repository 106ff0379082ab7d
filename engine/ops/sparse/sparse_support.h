#pragma once

#include "engine/ops/array/array_support.h"

// What the ops on sparse tensors share.
namespace flowstep::sparse {

/// Checks the indices, values and dense shape from input `first` on, and gives the indices' shape.
PartialShape checkSparse(const ShapeContext& c, int first = 0);
/// The shapes of the indices, the values and the dense shape of a result of that rank.
Shapes resultShapes(std::int64_t rank = unknownSize);

/// A sparse tensor as a kernel reads it.
struct Entries {
    /// Fails unless the three fit each other.
    Entries(const Tensor& indexRows, Tensor values, const Tensor& denseShape);
    Entries(const KernelContext& k, int first)
        : Entries(k.input(first), k.input(first + 1), k.input(first + 2)) {}

    int rank() const { return static_cast<int>(sizes.size()); }
    /// Fails on an entry that lies outside the dense shape.
    void requireInside() const;

    std::vector<Ints> indices;
    Tensor values;
    Ints sizes;
};

std::vector<Ints> tuplesOf(const Tensor& indexRows);
Tensor indexMatrix(const std::vector<Ints>& tuples, int rank);
/// The positions of the tuples, in row-major order of what they point at.
Ints canonicalOrder(const std::vector<Ints>& tuples);
/// The values in one vector, one after another.
Tensor joined(const std::vector<Tensor>& vectors);
/// Gives each of `wanted` the gradient of the same tuple in `given`, or zero if that has none.
Tensor gradientsAt(const std::vector<Ints>& wanted, const std::vector<Ints>& given,
                   const Tensor& gradients);

} // namespace flowstep::sparse
