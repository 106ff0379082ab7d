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

bool isBatchProduct(const Node& node) {
    return node.type().starts_with("Batch");
}

FlipNames flipNames(const Node& node) {
    return !isBatchProduct(node) ? FlipNames{"transpose_a", "transpose_b"}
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
    const PartialShape batchOfA = a.slice(0, a.rank() - 2);
    const PartialShape batchOfB = b.slice(0, b.rank() - 2);
    const PartialShape batch = node.type() == "BatchMatMul" ? batchOfA.merged(batchOfB)
                                                            : broadcastShapes(batchOfA, batchOfB);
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
            const bool takesAdjoints = isBatchProduct(k.node());
            a = takesAdjoints && layout.transposesA ? mapElements<T>(a, conjugate<T>) : a;
            b = takesAdjoints && layout.transposesB ? mapElements<T>(b, conjugate<T>) : b;
        }
        if (result.size() > 0)
            multiplyBatches<T>(a, b, result, layout);
    });
    setNarrowedOutput(k, std::move(result));
}

/// `product` builds that of two matrices, and is told which of them to flip.
template <class Product>
Gradients factorGradients(GradientContext& g, Output a, Output b, Product product) {
    const auto [flipsA, flipsB] = flips(g.node());
    return {
        flipsA ? product(b, g.upstream(), flipsB, true) : product(g.upstream(), b, false, !flipsB),
        flipsB ? product(g.upstream(), a, true, flipsA) : product(a, g.upstream(), !flipsA, false)};
}

Gradients matrixGradient(GradientContext& g) {
    const Outputs factors{conjugateInput(g, 0), conjugateInput(g, 1)};
    return factorGradients(
        g, factors[0], factors[1], [&](Output x, Output y, bool flipsX, bool flipsY) {
            return g.op("MatMul", {x, y}, {{"transpose_a", flipsX}, {"transpose_b", flipsY}});
        });
}

Gradients sparseMatrixGradient(GradientContext& g) {
    Builder& b = g.builder();
    const auto isSparse = [&](Output x) {
        return x == g.input(0)   ? g.attr<bool>("a_is_sparse")
               : x == g.input(1) ? g.attr<bool>("b_is_sparse")
                                 : x.node->type() == "ReluGrad";
    };
    return factorGradients(
        g, g.input(0), g.input(1), [&](Output x, Output y, bool flipsX, bool flipsY) {
            return compose::matmul(b, x, flipsY ? compose::transpose(b, y) : y,
                                   {.isTransposed = flipsX, .isSparse = isSparse(x)},
                                   {.isSparse = isSparse(y)});
        });
}

Gradients batchGradient(GradientContext& g) {
    Builder& b = g.builder();
    Gradients gradients = factorGradients(
        g, g.input(0), g.input(1), [&](Output x, Output y, bool flipsX, bool flipsY) {
            return compose::matmul(b, x, y, {.isAdjoint = flipsX}, {.isAdjoint = flipsY});
        });
    const PartialShape& first = g.input(0).shape();
    if (g.node().type() == "BatchMatMul" || (first.isFullyKnown() && first == g.input(1).shape()))
        return gradients;
    const Outputs shapes{compose::shapeOf(b, g.input(0)), compose::shapeOf(b, g.input(1))};
    const Node& axes = b.node("BroadcastGradientArgs", {compose::rangeOf(b, shapes[0], {}, -2),
                                                        compose::rangeOf(b, shapes[1], {}, -2)});
    for (int side = 0; side < 2; ++side)
        gradients[side] = compose::reshape(
            b, compose::reduceSum(b, gradients[side].values, axes.output(side)), shapes[side]);
    return gradients;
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
    .gradient = matrixGradient,
};

constexpr OpDef manyZerosMatMulOp{
    .type = "SparseMatMul",
    .explanation = "Multiplies two matrices that are said to have many zeros.",
    .signature = "a: Ta, b: Tb -> product: float32",
    .attributes =
        "transpose_a: bool = false; transpose_b: bool = false; a_is_sparse: bool = false; "
        "b_is_sparse: bool = false; Ta: {float32} = float32; Tb: {float32} = float32",
    .shape = matMulOp.shape,
    .kernel = multiply,
    .gradient = sparseMatrixGradient,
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
    for (const OpDef& op : {matMulOp, manyZerosMatMulOp, batchMatMulOp, crossOp})
        registry.add(op);
    registry.addAlias("BatchMatMul", "BatchMatMulV2");
}

} // namespace flowstep
