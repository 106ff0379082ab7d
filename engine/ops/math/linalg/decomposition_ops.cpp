#include "engine/ops/math/linalg/matrix_batch.h"
#include "engine/ops/math/linalg/matrix_gradients.h"
#include "engine/ops/math/math_ops.h"

#include <Eigen/Eigenvalues>
#include <Eigen/QR>
#include <Eigen/SVD>

// Eigenvalues, QR, singular values and least squares. Eigen's solvers are slow to compile, so
// there is one of each in float64, and only that for eigenvalues in float32 too.
namespace flowstep {
namespace {

using Reals = Matrices<double>;
using Eigen::MatrixXd;

/// Eigen's iterations are not made for infinities and NaN.
template <class T>
void requireFinite(const Matrix<T>& a) {
    require(a.allFinite(), "A matrix that holds Inf or NaN cannot be decomposed.");
}

std::int64_t smallerSide(const PartialShape& matrices) {
    return std::min(matrices.dim(-2), matrices.dim(-1));
}

/// The signs of the eigenvectors depend on the precision, so this computes in the op's own.
template <class T>
Matrices<T> eigenParts(const Matrix<T>& a, bool hasVectors) {
    using ByColumns = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic>;
    requireFinite(a);
    const Eigen::SelfAdjointEigenSolver<ByColumns> solver(
        ByColumns(a), hasVectors ? Eigen::ComputeEigenvectors : Eigen::EigenvaluesOnly);
    require(solver.info() == Eigen::Success, "The eigenvalues did not converge.");
    return hasVectors ? Matrices<T>{solver.eigenvalues(), solver.eigenvectors()}
                      : Matrices<T>{solver.eigenvalues()};
}

void eigenKernel(KernelContext& k) {
    dispatch(FloatTypes{}, computeType(k.outputDType(0)), [&]<class T>() {
        forEachMatrix<T>(k, 1, [&](const Matrices<T>& in) {
            return eigenParts(in[0], k.attr<bool>("compute_v"));
        });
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
        const int vectors = k.attr<bool>("full_matrices")
                                ? Eigen::ComputeFullU | Eigen::ComputeFullV
                                : Eigen::ComputeThinU | Eigen::ComputeThinV;
        const bool hasVectors = k.attr<bool>("compute_uv");
        // A matrix with Inf or NaN gives results of the right sizes that are all NaN.
        const bool isFinite = in[0].allFinite();
        const Eigen::BDCSVD<MatrixXd> svd(
            isFinite ? MatrixXd(in[0]) : MatrixXd::Zero(in[0].rows(), in[0].cols()).eval(),
            hasVectors ? vectors : 0);
        Reals parts = hasVectors ? Reals{svd.singularValues(), svd.matrixU(), svd.matrixV()}
                                 : Reals{svd.singularValues()};
        if (!isFinite)
            for (Matrix<double>& part : parts)
                part.fill(NAN);
        return parts;
    });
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
    require(k.input(2).toDouble() >= 0, "l2_regularizer cannot be negative.");
    const double precision = k.outputDType(0) == DType::Float64 ? 0x1p-52 : 0x1p-23;
    forEachMatrix<double>(k, 2, [&](const Reals& in) {
        requireFinite(in[0]);
        const Eigen::BDCSVD<MatrixXd> svd(MatrixXd(in[0]),
                                          Eigen::ComputeThinU | Eigen::ComputeThinV);
        const auto& values = svd.singularValues();
        const double noise = values[0] * precision * static_cast<double>(values.size());
        require(!k.attr<bool>("fast") || penalty > 0 || values.minCoeff() > noise,
                "The matrix lacks full rank. Give fast=False, or an l2_regularizer above 0.");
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
