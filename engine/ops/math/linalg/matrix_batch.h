#pragma once

#include "engine/ops/math/elementwise.h"

#include <Eigen/Core>

#include <functional>

// For the few files whose kernels work on one whole matrix at a time, through Eigen.
namespace flowstep {

template <class T>
using Matrix = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
template <class T>
using Matrices = std::vector<Matrix<T>>;

/// Calls `compute` with one matrix of each of the first `inputCount` inputs at a time. It returns a
/// matrix or vector for each output that has elements. An empty first matrix gives `ifEmpty`.
template <class T>
void forEachMatrix(KernelContext& k, int inputCount,
                   const std::function<Matrices<T>(const Matrices<T>&)>& compute, T ifEmpty = 0) {
    std::vector<Tensor> results;
    for (const Shape& shape : k.inferShapes())
        results.push_back(stretched(Tensor::scalar(ifEmpty), shape));
    std::vector<Tensor> inputs;
    inputs.reserve(inputCount);
    for (int index = 0; index < inputCount; ++index)
        inputs.push_back(k.input(index).cast(dtypeOf<T>));
    const Tensor& first = inputs[0];
    const std::int64_t count = first.size() == 0 ? 0 : first.size() / first.dim(-2) / first.dim(-1);
    for (std::int64_t item = 0; item < count; ++item) {
        Matrices<T> matrices;
        for (const Tensor& input : inputs)
            matrices.emplace_back(
                Matrix<T>::Map(input.values<T>().data() + item * (input.size() / count),
                               input.dim(-2), input.dim(-1)));
        const Matrices<T> computed = compute(matrices);
        for (std::size_t index = 0; index < computed.size(); ++index)
            std::copy_n(computed[index].data(), computed[index].size(),
                        results[index].mutableValues<T>().data() + item * computed[index].size());
    }
    for (std::size_t index = 0; index < results.size(); ++index)
        setNarrowedOutput(k, results[index], static_cast<int>(index));
}

/// The axes before the last two.
inline PartialShape batchOf(const PartialShape& matrices) {
    return matrices.withRankAtLeast(2).slice(0, matrices.rank() - 2);
}

/// The side of matrices that must be square.
inline std::int64_t sideOf(const PartialShape& matrices) {
    const std::int64_t rows = matrices.withRankAtLeast(2).dim(-2);
    const std::int64_t columns = matrices.dim(-1);
    require(rows == columns || rows == unknownSize || columns == unknownSize,
            "A square matrix is needed, not one of {} by {}.", rows, columns);
    return mergeSizes(rows, columns);
}

} // namespace flowstep
