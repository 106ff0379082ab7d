#include "tests/ops/op_sample.h"

namespace flowstep::samples {
namespace {

/// A batch of two, far from singular.
Output squares(Scene& s) {
    return s.varied(tensorOf({2, 2, 2}, {2, 0.3, -0.5, 1.5, -1, 0.2, 0.7, 3}));
}

/// Made from varied ones, so that they stay symmetric under every change.
Output positiveDefinite(Scene& s) {
    const Output root = squares(s);
    return s.b.op("BatchMatMulV2", {root, root}, {{"adj_y", true}});
}

/// For a gradient that needs to know the sizes.
Output ofKnownShape(Scene& s, const Shape& shape) {
    return s.b.op("EnsureShape", {s.reals(shape)}, {{"shape", PartialShape(shape)}});
}

} // namespace

void addMatrixSamples(Samples& all) {
    for (const bool first : {false, true}) {
        for (const bool second : {false, true}) {
            const Shape left = first ? Shape{3, 2} : Shape{2, 3};
            const Shape right = second ? Shape{4, 3} : Shape{3, 4};
            const Attrs adjoints{{"adj_x", first}, {"adj_y", second}};
            all.add("MatMul", INPUTS(s.reals(left), s.reals(right)),
                    {{"transpose_a", first}, {"transpose_b", second}});
            all.add("SparseMatMul", INPUTS(s.floats(left), s.floats(right)),
                    {{"transpose_a", first}, {"transpose_b", second}, {"a_is_sparse", true}});
            all.add(
                "BatchMatMul BatchMatMulV2",
                INPUTS(s.reals(Shape{2}.concatenated(left)), s.reals(Shape{2}.concatenated(right))),
                adjoints);
            all.add("BatchMatMulV2", INPUTS(s.reals(Shape{2}.concatenated(left)), s.reals(right)),
                    adjoints);
            all.add("MatrixTriangularSolve", INPUTS(squares(s), s.reals({2, 2, 3})),
                    {{"lower", first}, {"adjoint", second}});
        }
        all.add("MatrixSolve", INPUTS(squares(s), s.reals({2, 2, 1})), {{"adjoint", first}});
        all.add("SelfAdjointEigV2", INPUTS(positiveDefinite(s)), {{"compute_v", first}});
        all.add("Svd", INPUTS(ofKnownShape(s, {3, 2})), {{"compute_uv", first}});
    }
    all.add("Svd", INPUTS(ofKnownShape(s, {2, 3})), {{"full_matrices", true}});
    all.addGraph("MatrixInverse", [](Scene& s) {
        s.skipGradient(); // It is transposed, as TensorFlow 1.14's is.
        return s.op("MatrixInverse", {squares(s)}, {{"adjoint", true}});
    });
    all.add("MatrixInverse LogMatrixDeterminant MatrixDeterminant", INPUTS(squares(s)));
    all.add("Cholesky", INPUTS(positiveDefinite(s)));
    all.add("Qr", INPUTS(ofKnownShape(s, {3, 2})));
    all.add("MatrixSolveLs", INPUTS(s.reals({3, 2}), s.reals({3, 1}), tensorOf({}, {0.1})));
    all.add("Cross", INPUTS(s.reals({2, 3}), s.reals({2, 3})));

    for (const char* equation : {"abc,cd->abd", "...c,cd->d...", "abc,de->"})
        all.add("Einsum", INPUTS(Outputs{s.reals({2, 3, 4}), s.reals({4, 2})}),
                {{"equation", equation}});
    all.add("MatrixDiagV2 MatrixDiagV3", INPUTS(s.reals({2, 2, 3}), Ints{0, 1}, -1, -1, 0.0));
    all.add("MatrixDiagPartV2 MatrixDiagPartV3", INPUTS(s.reals({2, 3, 4}), Ints{-1, 1}, 0.0));
    all.add("MatrixSetDiagV2 MatrixSetDiagV3", INPUTS(s.reals({2, 3, 4}), s.reals({2, 2}), -1));
}

} // namespace flowstep::samples
