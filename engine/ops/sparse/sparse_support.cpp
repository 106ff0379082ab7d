#include "engine/ops/sparse/sparse_support.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace flowstep::sparse {

PartialShape checkSparse(const ShapeContext& c, int first) {
    return c.input(first).merged(
        {c.input(first + 1).withRank(1).dim(0), c.input(first + 2).withRank(1).dim(0)});
}

Shapes resultShapes(std::int64_t rank) {
    return {{unknownSize, rank}, {unknownSize}, {rank}};
}

Entries::Entries(const Tensor& indexRows, Tensor values, const Tensor& denseShape)
    : indices(tuplesOf(indexRows)), values(std::move(values)), sizes(denseShape.toInts()) {
    require(this->values.rank() == 1 && denseShape.rank() == 1 &&
                indexRows.shape() == Shape{this->values.size(), denseShape.size()},
            "Indices of shape {} do not fit values of shape {} and a dense shape of {} sizes.",
            indexRows.shape(), this->values.shape(), denseShape.size());
    require(std::ranges::all_of(sizes, [](std::int64_t size) { return size >= 0; }),
            "A dense shape cannot have a negative size.");
}

void Entries::requireInside() const {
    array::flatIndices(indexMatrix(indices, rank()), Shape(sizes));
}

std::vector<Ints> tuplesOf(const Tensor& indexRows) {
    require(indexRows.rank() == 2, "The indices must be a matrix, not of shape {}.",
            indexRows.shape());
    std::vector<Ints> tuples;
    for (std::int64_t row = 0; row < indexRows.dim(0); ++row) {
        const auto tuple =
            indexRows.values<std::int64_t>().subspan(row * indexRows.dim(1), indexRows.dim(1));
        tuples.emplace_back(tuple.begin(), tuple.end());
    }
    return tuples;
}

Tensor indexMatrix(const std::vector<Ints>& tuples, int rank) {
    Tensor matrix(DType::Int64, {std::ssize(tuples), rank});
    auto next = matrix.mutableValues<std::int64_t>().begin();
    for (const Ints& tuple : tuples)
        next = std::ranges::copy(tuple, next).out;
    return matrix;
}

Ints canonicalOrder(const std::vector<Ints>& tuples) {
    Ints order(tuples.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::int64_t row) -> auto& { return tuples[row]; });
    return order;
}

Tensor joined(const std::vector<Tensor>& vectors) {
    std::int64_t count = 0;
    for (const Tensor& vector : vectors)
        count += vector.size();
    Tensor all(vectors.front().dtype(), {count});
    for (std::int64_t start = 0; const Tensor& vector : vectors) {
        copyElements(vector, 0, all, start, vector.size());
        start += vector.size();
    }
    return all;
}

Tensor gradientsAt(const std::vector<Ints>& wanted, const std::vector<Ints>& given,
                   const Tensor& gradients) {
    require(gradients.shape() == Shape{std::ssize(given)},
            "{} entries need as many gradients, not shape {}.", given.size(), gradients.shape());
    std::map<Ints, std::int64_t> places;
    for (std::int64_t place = 0; const Ints& tuple : given)
        places[tuple] = place++;
    Ints sources;
    for (const Ints& tuple : wanted)
        sources.push_back(places.try_emplace(tuple, gradients.size()).first->second);
    return takeAlong(joined({gradients, Tensor::zeros(gradients.dtype(), {1})}), 0, sources);
}

} // namespace flowstep::sparse
