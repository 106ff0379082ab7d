#include "engine/ops/math/linalg/matrix_batch.h"
#include "engine/ops/math/linalg/matrix_gradients.h"
#include "engine/ops/math/math_ops.h"

#include <Eigen/Cholesky>
#include <Eigen/LU>

// Inverses, determinants and linear systems.
namespace flowstep {
namespace {

template <class T>
Eigen::PartialPivLU<Matrix<T>> invertibleFactors(const KernelContext& k, Matrix<T> a) {
    if (k.attr<bool>("adjoint"))
        a.transposeInPlace();
    Eigen::PartialPivLU<Matrix<T>> factors(a);
    require(factors.matrixLU().diagonal().cwiseAbs().minCoeff() > 0,
            "The matrix is not invertible.");
    return factors;
}

Shapes squareShape(const ShapeContext& c) {
    const std::int64_t side = sideOf(c.input(0));
    return {batchOf(c.input(0)).concatenated({side, side})};
}

Shapes onePerMatrix(const ShapeContext& c) {
    sideOf(c.input(0));
    return Shapes(c.node().outputTypes.size(), batchOf(c.input(0)));
}

Shapes solutionShape(const ShapeContext& c) {
    const PartialShape batch = batchOf(c.input(0)).merged(batchOf(c.input(1)));
    const std::int64_t side = mergeSizes(sideOf(c.input(0)), c.input(1).dim(-2));
    return {batch.concatenated({side, c.input(1).dim(-1)})};
}

/// Inverts, or with a second input solves for it. Programs often print the rounding errors of this
/// and of the determinant, so both compute in the op's own precision.
void solveKernel(KernelContext& k) {
    dispatch(FloatTypes{}, computeType(k.outputDType(0)), [&]<class T>() {
        forEachMatrix<T>(k, k.inputCount(), [&](const Matrices<T>& in) {
            const Matrix<T> wanted =
                in.size() == 2 ? in[1] : Matrix<T>::Identity(in[0].rows(), in[0].rows()).eval();
            return Matrices<T>{invertibleFactors(k, in[0]).solve(wanted)};
        });
    });
}

constexpr OpDef inverseOp{
    .type = "MatrixInverse",
    .explanation = "Inverts a square matrix.",
    .signature = "input: T -> output: T",
    .attributes = "adjoint: bool = false; T: {floating}",
    .shape = squareShape,
    .kernel = solveKernel,
    .gradient = inverseGradient,
};

/// The sign of a determinant, and the logarithm of its size.
template <class T>
Matrices<T> logDeterminant(const Matrix<T>& a) {
    const Eigen::PartialPivLU<Matrix<T>> factors(a);
    T sign = factors.permutationP().determinant();
    T logSize = 0;
    for (const T pivot : factors.matrixLU().diagonal()) {
        sign *= T((pivot > 0) - (pivot < 0));
        logSize += std::log(std::abs(pivot));
    }
    return {Matrix<T>::Constant(1, 1, std::isnan(logSize) ? logSize : sign),
            Matrix<T>::Constant(1, 1, logSize)};
}

constexpr OpDef determinantOp{
    .type = "MatrixDeterminant",
    .explanation = "Takes the determinant of a square matrix.",
    .signature = "input: T -> output: T",
    .attributes = "T: {floating}",
    .shape = onePerMatrix,
    .kernel =
        [](KernelContext& k) {
            dispatch(FloatTypes{}, computeType(k.outputDType(0)), [&]<class T>() {
                const auto determinant = [](const Matrices<T>& in) {
                    const Matrices<T> parts = logDeterminant(in[0]);
                    return Matrices<T>{parts[0] * std::exp(parts[1](0, 0))};
                };
                forEachMatrix<T>(k, 1, determinant, 1);
            });
        },
    .gradient = determinantGradient,
};

constexpr OpDef logDeterminantOp{
    .type = "LogMatrixDeterminant",
    .explanation = "Gives the sign of a matrix's determinant, and the logarithm of its size.",
    .signature = "input: T -> sign: T, log_abs_determinant: T",
    .attributes = "T: {floating}",
    .shape = onePerMatrix,
    .kernel =
        [](KernelContext& k) {
            forEachMatrix<double>(k, 1, [](const auto& in) { return logDeterminant(in[0]); });
            if (k.input(0).size() == 0)
                setNarrowedOutput(k, stretched(Tensor::scalar(1), k.inferShape()));
        },
    .gradient = logDeterminantGradient,
};

constexpr OpDef solveOp{
    .type = "MatrixSolve",
    .explanation = "Solves a system of linear equations.",
    .signature = "matrix: T, rhs: T -> output: T",
    .attributes = "adjoint: bool = false; T: {floating}",
    .shape = solutionShape,
    .kernel = solveKernel,
    .gradient = solveGradient,
};

void triangularSolveKernel(KernelContext& k) {
    forEachMatrix<double>(k, 2, [&](Matrices<double> in) {
        require(in[0].diagonal().cwiseAbs().minCoeff() > 0, "The matrix is not invertible.");
        if (k.attr<bool>("adjoint"))
            in[0].transposeInPlace();
        if (k.attr<bool>("lower") != k.attr<bool>("adjoint"))
            in[0].triangularView<Eigen::Lower>().solveInPlace(in[1]);
        else
            in[0].triangularView<Eigen::Upper>().solveInPlace(in[1]);
        return Matrices<double>{in[1]};
    });
}

constexpr OpDef triangularSolveOp{
    .type = "MatrixTriangularSolve",
    .explanation = "Solves a system of linear equations, reading only one triangle of the matrix.",
    .signature = "matrix: T, rhs: T -> output: T",
    .attributes = "lower: bool = true; adjoint: bool = false; T: {floating}",
    .shape = solutionShape,
    .kernel = triangularSolveKernel,
    .gradient = triangularSolveGradient,
};

constexpr OpDef choleskyOp{
    .type = "Cholesky",
    .explanation = "Finds the lower triangular matrix that, times its transpose, gives the input.",
    .signature = "input: T -> output: T",
    .attributes = "T: {floating}",
    .shape = squareShape,
    .kernel =
        [](KernelContext& k) {
            forEachMatrix<double>(k, 1, [](const Matrices<double>& in) {
                const Eigen::LLT<Matrix<double>> factors(in[0]);
                require(factors.info() == Eigen::Success,
                        "The matrix is not positive definite, so it has no Cholesky factor.");
                return Matrices<double>{factors.matrixL()};
            });
        },
    .gradient = choleskyGradient,
};

} // namespace

void addSolverOps(OpRegistry& registry) {
    for (const OpDef& op :
         {inverseOp, determinantOp, logDeterminantOp, solveOp, triangularSolveOp, choleskyOp})
        registry.add(op);
}

} // namespace flowstep
