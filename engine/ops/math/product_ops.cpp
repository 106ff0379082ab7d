#include "engine/ops/math/elementwise.h"
#include "engine/ops/math/gradient_support.h"
#include "engine/ops/math/math_ops.h"
#include "engine/ops/math/matrix_product.h"

#include <numeric>

namespace flowstep {
namespace {

/// The attributes that say which factors are flipped first.
struct FlipNames {
    std::string_view a;
    std::string_view b;
};

FlipNames flipNames(const Node& node) {
    return node.type() == "MatMul" ? FlipNames{"transpose_a", "transpose_b"}
                                   : FlipNames{"adj_x", "adj_y"};
}

std::pair<bool, bool> flips(const Node& node) {
    const FlipNames names = flipNames(node);
    return {node.attr<bool>(names.a), node.attr<bool>(names.b)};
}

PartialShape productShape(const Node& node, const PartialShape& a, const PartialShape& b) {
    const auto [flipsA, flipsB] = flips(node);
    const std::int64_t columnsOfA = a.dim(flipsA ? -2 : -1);
    const std::int64_t rowsOfB = b.dim(flipsB ? -1 : -2);
    require(columnsOfA == rowsOfB || columnsOfA == unknownSize || rowsOfB == unknownSize,
            "The first matrix has {} columns, so the second needs as many rows, not {}. Their "
            "shapes are {} and {}.",
            columnsOfA, rowsOfB, a, b);
    const PartialShape batch = broadcastShapes(a.slice(0, a.rank() - 2), b.slice(0, b.rank() - 2));
    return batch.concatenated({a.dim(flipsA ? -1 : -2), b.dim(flipsB ? -2 : -1)});
}

/// For each matrix of the result, which matrix of this factor it uses.
Ints matrixNumbers(const Tensor& factor, const Shape& batch) {
    Tensor numbers(DType::Int64, factor.shape().slice(0, factor.rank() - 2));
    const auto values = numbers.mutableValues<std::int64_t>();
    std::iota(values.begin(), values.end(), 0);
    return stretched(numbers, batch).toInts();
}

template <class T>
void multiplyBatches(const Tensor& a, const Tensor& b, Tensor& result,
                     const ProductLayout& layout) {
    const T* as = a.values<T>().data();
    const T* bs = b.values<T>().data();
    T* products = result.mutableValues<T>().data();
    if (result.rank() == 2)
        return multiplyMatrices(as, bs, products, layout);
    const Shape batch = result.shape().slice(0, result.rank() - 2);
    const Ints ofA = matrixNumbers(a, batch);
    const Ints ofB = matrixNumbers(b, batch);
    for (std::size_t index = 0; index < ofA.size(); ++index)
        multiplyMatrices(as + ofA[index] * layout.rows * layout.depth,
                         bs + ofB[index] * layout.depth * layout.columns,
                         products + index * layout.rows * layout.columns, layout);
}

void multiply(KernelContext& k) {
    const auto [flipsA, flipsB] = flips(k.node());
    Tensor a = widenedInput(k, 0);
    Tensor b = widenedInput(k, 1);
    Tensor result(a.dtype(), k.inferShape());
    const ProductLayout layout{result.dim(-2), a.dim(flipsA ? -2 : -1), result.dim(-1), flipsA,
                               flipsB};
    dispatch(NumberTypes{}, a.dtype(), [&]<class T>() {
        if constexpr (isComplexType<T>) {
            const bool takesAdjoints = k.node().type() != "MatMul";
            a = takesAdjoints && layout.transposesA ? mapElements<T>(a, conjugate<T>) : a;
            b = takesAdjoints && layout.transposesB ? mapElements<T>(b, conjugate<T>) : b;
        }
        if (result.size() > 0)
            multiplyBatches<T>(a, b, result, layout);
    });
    setNarrowedOutput(k, std::move(result));
}

Gradients factorGradients(GradientContext& g, Output a, Output b) {
    const FlipNames names = flipNames(g.node());
    const auto product = [&](Output x, Output y, bool flipsX, bool flipsY) {
        return g.builder().op(g.node().type(), {x, y}, {{names.a, flipsX}, {names.b, flipsY}},
                              "MatMul");
    };
    const auto [flipsA, flipsB] = flips(g.node());
    const Output dz = g.upstream();
    return {flipsA ? product(b, dz, flipsB, true) : product(dz, b, false, !flipsB),
            flipsB ? product(dz, a, true, flipsA) : product(a, dz, !flipsA, false)};
}

Gradients batchGradient(GradientContext& g) {
    const Gradients whole = factorGradients(g, g.input(0), g.input(1));
    const auto sumTo = [&](int index) {
        const PartialShape& shape = g.input(index).shape();
        const Output gradient = whole[index].values;
        return shape.isFullyKnown() && shape == gradient.shape()
                   ? gradient
                   : Unbroadcast(g.builder(), g.input(index), gradient).toX(gradient);
    };
    return {sumTo(0), sumTo(1)};
}

constexpr OpDef matMulOp{
    .type = "MatMul",
    .explanation = "Multiplies two matrices: each row of the first with each column of the second.",
    .signature = "a: T, b: T -> product: T",
    .attributes = "transpose_a: bool = false; transpose_b: bool = false; "
                  "T: {floating, index, complex}",
    .shape =
        [](const ShapeContext& c) {
            return Shapes{productShape(c.node(), c.input(0).withRank(2), c.input(1).withRank(2))};
        },
    .kernel = multiply,
    .gradient =
        [](GradientContext& g) {
            const Output a = conjugated(g.builder(), g.input(0));
            return factorGradients(g, a, conjugated(g.builder(), g.input(1)));
        },
};

constexpr OpDef batchMatMulOp{
    .type = "BatchMatMulV2",
    .explanation = "Multiplies the matrices of two batches, pair by pair.",
    .signature = "x: T, y: T -> output: T",
    .attributes = "T: {floating, index, complex}; adj_x: bool = false; adj_y: bool = false",
    .shape =
        [](const ShapeContext& c) {
            return Shapes{productShape(c.node(), c.input(0).withRankAtLeast(2),
                                       c.input(1).withRankAtLeast(2))};
        },
    .kernel = multiply,
    .gradient = batchGradient,
};

template <class T>
void crossRows(std::span<const T> a, std::span<const T> b, std::span<T> product) {
    for (std::size_t row = 0; row < product.size(); row += 3) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const std::size_t next = row + (axis + 1) % 3;
            const std::size_t last = row + (axis + 2) % 3;
            product[row + axis] = a[next] * b[last] - a[last] * b[next];
        }
    }
}

constexpr OpDef crossOp{
    .type = "Cross",
    .explanation = "Takes the cross product of vectors of three elements.",
    .signature = "a: T, b: T -> product: T",
    .attributes = "T: {real}",
    .shape =
        [](const ShapeContext& c) {
            const PartialShape shape = c.input(0).merged(c.input(1));
            mergeSizes(shape.dim(-1), 3);
            return Shapes{shape};
        },
    .kernel =
        [](KernelContext& k) {
            const Tensor a = widenedInput(k, 0);
            const Tensor b = widenedInput(k, 1);
            Tensor product(a.dtype(), k.inferShape());
            dispatch(RealTypes{}, a.dtype(), [&]<class T>() {
                crossRows(a.values<T>(), b.values<T>(), product.mutableValues<T>());
            });
            setNarrowedOutput(k, std::move(product));
        },
    .gradient =
        [](GradientContext& g) {
            return Gradients{g.op("Cross", {g.input(1), g.upstream()}),
                             g.op("Cross", {g.upstream(), g.input(0)})};
        },
};

} // namespace

void addProductOps(OpRegistry& registry) {
    for (const OpDef& op : {matMulOp, batchMatMulOp, crossOp})
        registry.add(op);
    registry.addAlias("BatchMatMul", "BatchMatMulV2");
}

} // namespace flowstep
