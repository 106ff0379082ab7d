#include "engine/ops/math/math_ops.h"
#include "engine/ops/math/matrix_algebra.h"
#include "engine/ops/math/matrix_batch.h"

#include <Eigen/Eigenvalues>
#include <Eigen/QR>
#include <Eigen/SVD>

// Eigenvalues, QR, singular values and least squares. Eigen's solvers are slow to compile, so
// there is one of each, in float64.
namespace flowstep {
namespace {

using Reals = Matrices<double>;
using Eigen::MatrixXd;

/// Eigen's iterations are not made for infinities and NaN.
void requireFinite(const Matrix<double>& a) {
    require(a.allFinite(), "A matrix that holds Inf or NaN cannot be decomposed.");
}

std::int64_t smallerSide(const PartialShape& matrices) {
    return std::min(matrices.dim(-2), matrices.dim(-1));
}

/// One over the differences of values, and 0 where they are equal.
Output inverseGaps(GradientContext& g, Output values) {
    const MatrixAlgebra m(g.builder());
    return g.op("DivNoNan", {1, sub(g.builder(), m.asRow(values), m.asColumn(values))});
}

/// Only the lower triangle is read, so all of the gradient goes there.
Gradients eigenGradient(GradientContext& g) {
    Builder& b = g.builder();
    const MatrixAlgebra m(b);
    const bool hasVectors = g.attr<bool>("compute_v");
    const Output v = hasVectors ? g.output(1) : b.node("SelfAdjointEigV2", {g.input(0)}).output(1);
    Output middle = g.op("MatrixDiag", {g.upstream(0)});
    if (hasVectors)
        middle =
            add(b, middle, mul(b, inverseGaps(g, g.output(0)), m.transposeTimes(v, g.upstream(1))));
    return {m.lowerHalf(m.plusTranspose(m.times(v, m.timesTranspose(middle, v))))};
}

void eigenKernel(KernelContext& k) {
    forEachMatrix<double>(k, 1, [&](const Reals& in) {
        requireFinite(in[0]);
        const bool hasVectors = k.attr<bool>("compute_v");
        const Eigen::SelfAdjointEigenSolver<MatrixXd> solver(
            MatrixXd(in[0]), hasVectors ? Eigen::ComputeEigenvectors : Eigen::EigenvaluesOnly);
        require(solver.info() == Eigen::Success, "The eigenvalues did not converge.");
        return hasVectors ? Reals{solver.eigenvalues(), solver.eigenvectors()}
                          : Reals{solver.eigenvalues()};
    });
}

constexpr OpDef eigenOp{
    .type = "SelfAdjointEigV2",
    .explanation = "Finds the eigenvalues of a symmetric matrix, rising, and its eigenvectors.",
    .signature = "input: T -> e: T, v: T",
    .attributes = "compute_v: bool = true; T: {floating}",
    .shape =
        [](const ShapeContext& c) {
            const std::int64_t side = sideOf(c.input(0));
            const PartialShape values = batchOf(c.input(0)).concatenated({side});
            return Shapes{values, c.attr<bool>("compute_v") ? values.concatenated({side})
                                                            : PartialShape{0}};
        },
    .kernel = eigenKernel,
    .gradient = eigenGradient,
};

void qrKernel(KernelContext& k) {
    forEachMatrix<double>(k, 1, [&](const Reals& in) {
        const Eigen::HouseholderQR<MatrixXd> factors{MatrixXd(in[0])};
        const std::int64_t rows = in[0].rows();
        const std::int64_t inner =
            k.attr<bool>("full_matrices") ? rows : std::min(rows, in[0].cols());
        MatrixXd q = MatrixXd::Identity(rows, inner);
        factors.householderQ().applyThisOnTheLeft(q);
        return Reals{q, factors.matrixQR().topRows(inner).triangularView<Eigen::Upper>()};
    });
}

/// After Seeger and others, "Auto-differentiating linear algebra" (2017).
Gradients qrGradient(GradientContext& g) {
    Builder& b = g.builder();
    const MatrixAlgebra m(b);
    const Output q = g.output(0);
    const Output r = g.output(1);
    if (r.shape().dim(-2) != r.shape().dim(-1) && r.shape().dim(-2) != unknownSize)
        fail(ErrorCode::NotImplemented, "Qr has a gradient only where R is square.");
    const Output fromR = m.timesTranspose(r, g.upstream(1));
    const Output middle = sub(b, fromR, m.transposeTimes(g.upstream(0), q));
    const Output top = add(b, g.upstream(0), m.times(q, m.plusTranspose(m.lowerHalf(middle))));
    return {
        m.transposed(g.op("MatrixTriangularSolve", {r, m.transposed(top)}, {{"lower", false}}))};
}

constexpr OpDef qrOp{
    .type = "Qr",
    .explanation = "Splits a matrix into an orthonormal one times an upper triangular one.",
    .signature = "input: T -> q: T, r: T",
    .attributes = "full_matrices: bool = false; T: {floating}",
    .shape =
        [](const ShapeContext& c) {
            const PartialShape a = c.input(0);
            const PartialShape batch = batchOf(a);
            const std::int64_t inner = c.attr<bool>("full_matrices") ? a.dim(-2) : smallerSide(a);
            return Shapes{batch.concatenated({a.dim(-2), inner}),
                          batch.concatenated({inner, a.dim(-1)})};
        },
    .kernel = qrKernel,
    .gradient = qrGradient,
};

Shapes svdShapes(const ShapeContext& c) {
    const PartialShape a = c.input(0);
    const PartialShape batch = batchOf(a);
    const auto vectors = [&](std::int64_t size) {
        if (!c.attr<bool>("compute_uv"))
            return PartialShape{0};
        return batch.concatenated({size, c.attr<bool>("full_matrices") ? size : smallerSide(a)});
    };
    return {batch.concatenated({smallerSide(a)}), vectors(a.dim(-2)), vectors(a.dim(-1))};
}

void svdKernel(KernelContext& k) {
    forEachMatrix<double>(k, 1, [&](const Reals& in) {
        requireFinite(in[0]);
        const int vectors = k.attr<bool>("full_matrices")
                                ? Eigen::ComputeFullU | Eigen::ComputeFullV
                                : Eigen::ComputeThinU | Eigen::ComputeThinV;
        const bool hasVectors = k.attr<bool>("compute_uv");
        const Eigen::BDCSVD<MatrixXd> svd(MatrixXd(in[0]), hasVectors ? vectors : 0);
        return hasVectors ? Reals{svd.singularValues(), svd.matrixU(), svd.matrixV()}
                          : Reals{svd.singularValues()};
    });
}

/// What the gradient of one side's singular vectors adds, before the other side's multiply it.
Output singularVectorTerm(GradientContext& g, int side) {
    Builder& b = g.builder();
    const MatrixAlgebra m(b);
    const Output vectors = g.output(side);
    const Output values = m.asRow(g.output(0));
    const Output overlap = m.transposeTimes(vectors, g.upstream(side));
    const Output gaps = inverseGaps(g, g.op("Square", {g.output(0)}));
    const Output turning = mul(b, mul(b, gaps, sub(b, overlap, m.transposed(overlap))), values);
    const Output outside = sub(b, g.upstream(side), m.times(vectors, overlap));
    return add(b, g.op("DivNoNan", {outside, values}), m.times(vectors, turning));
}

/// After Townsend, "Differentiating the singular value decomposition" (2016).
Gradients svdGradient(GradientContext& g) {
    Builder& b = g.builder();
    const MatrixAlgebra m(b);
    const bool hasVectors = g.attr<bool>("compute_uv");
    const PartialShape& shape = g.input(0).shape();
    if (hasVectors && g.attr<bool>("full_matrices") && shape.dim(-2) != shape.dim(-1))
        fail(ErrorCode::NotImplemented, "With full_matrices, Svd has a gradient only if square.");
    const Node& svd = hasVectors ? g.node() : b.node("Svd", {g.input(0)});
    const Output scaled = mul(b, svd.output(1), m.asRow(g.upstream(0)));
    if (!hasVectors)
        return {m.timesTranspose(scaled, svd.output(2))};
    const Output left = m.timesTranspose(add(b, scaled, singularVectorTerm(g, 1)), svd.output(2));
    return {add(b, left, m.timesTranspose(svd.output(1), singularVectorTerm(g, 2)))};
}

constexpr OpDef svdOp{
    .type = "Svd",
    .explanation = "Finds a matrix's singular values, falling, and the vectors on both its sides.",
    .signature = "input: T -> s: T, u: T, v: T",
    .attributes = "compute_uv: bool = true; full_matrices: bool = false; T: {floating}",
    .shape = svdShapes,
    .kernel = svdKernel,
    .gradient = svdGradient,
};

/// Singular values that are lost in the input's rounding count as 0, so the shortest solution wins.
void leastSquaresKernel(KernelContext& k) {
    const double penalty = k.attr<bool>("fast") ? k.input(2).toDouble() : 0;
    const double precision = k.outputDType(0) == DType::Float64 ? 0x1p-52 : 0x1p-23;
    forEachMatrix<double>(k, 2, [&](const Reals& in) {
        requireFinite(in[0]);
        const Eigen::BDCSVD<MatrixXd> svd(MatrixXd(in[0]),
                                          Eigen::ComputeThinU | Eigen::ComputeThinV);
        const auto& values = svd.singularValues();
        const double noise = values[0] * precision * static_cast<double>(values.size());
        MatrixXd weights = svd.matrixU().transpose() * MatrixXd(in[1]);
        for (std::int64_t row = 0; row < values.size(); ++row)
            weights.row(row) *= values[row] > noise ? 1 / (values[row] + penalty / values[row]) : 0;
        return Reals{MatrixXd(svd.matrixV() * weights)};
    });
}

constexpr OpDef leastSquaresOp{
    .type = "MatrixSolveLs",
    .explanation = "Finds the solution of linear equations that has the least squared error.",
    .signature = "matrix: T, rhs: T, l2_regularizer: float64 -> output: T",
    .attributes = "T: {floating}; fast: bool = true",
    .shape =
        [](const ShapeContext& c) {
            const PartialShape batch = batchOf(c.input(0)).merged(batchOf(c.input(1)));
            mergeSizes(c.input(0).dim(-2), c.input(1).dim(-2));
            return Shapes{batch.concatenated({c.input(0).dim(-1), c.input(1).dim(-1)})};
        },
    .kernel = leastSquaresKernel,
};

} // namespace

void addDecompositionOps(OpRegistry& registry) {
    for (const OpDef& op : {eigenOp, qrOp, svdOp, leastSquaresOp})
        registry.add(op);
}

} // namespace flowstep
