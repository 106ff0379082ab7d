#include "engine/ops/math/linalg/matrix_gradients.h"

#include "engine/ops/math/gradient_support.h"

namespace flowstep {
namespace {

/// Builds the formulas below.
class MatrixAlgebra {
public:
    explicit MatrixAlgebra(const GradientContext& g) : m_builder(g.builder()) {}

    Output times(Output a, Output b) const { return compose::matmul(m_builder, a, b); }
    Output transposeTimes(Output a, Output b) const {
        return compose::matmul(m_builder, a, b, {.isAdjoint = true});
    }
    Output timesTranspose(Output a, Output b) const {
        return compose::matmul(m_builder, a, b, {}, {.isAdjoint = true});
    }
    Output adjoint(Output a) const {
        const NameScope scope(m_builder, "adjoint");
        return compose::matrixTranspose(m_builder, a);
    }
    Output plusTranspose(Output a) const { return add(m_builder, a, adjoint(a)); }
    Output minusTranspose(Output a) const { return sub(m_builder, a, adjoint(a)); }
    Output triangle(Output a, bool isLower) const {
        return m_builder.op("MatrixBandPart", {a, isLower ? -1 : 0, isLower ? 0 : -1});
    }
    Output withHalfDiagonal(Output a) const {
        const Output halved = mul(m_builder, 0.5, m_builder.op("MatrixDiagPart", {a}));
        return m_builder.op("MatrixSetDiag", {a, halved});
    }
    Output diagonal(Output vector) const { return m_builder.op("MatrixDiag", {vector}); }
    /// The differences between each two of the values.
    Output gaps(Output values) const {
        const Output row = compose::expandDims(m_builder, values, -2);
        return sub(m_builder, row, compose::expandDims(m_builder, values, -1));
    }
    /// One over each element, but zeros in the shape of `values` on the diagonal.
    Output inverseOffDiagonal(Output a, Output values) const {
        return m_builder.op("MatrixSetDiag", {m_builder.op("Reciprocal", {a}),
                                              compose::zerosLike(m_builder, values)});
    }

private:
    Builder& m_builder;
};

/// The gradient by a matrix, given that by the logarithm of its determinant.
Gradients throughLogDeterminant(GradientContext& g, Output inverse, Output upstream,
                                Output result) {
    Builder& b = g.builder();
    const Operand sizes = Operand::list({compose::shapeOf(b, result), Ints{1, 1}});
    return {mul(b, compose::reshape(b, upstream, compose::concat(b, sizes, 0)), inverse)};
}

Output transposedInverseOfInput(GradientContext& g) {
    return g.op("MatrixInverse", {g.input(0)}, {{"adjoint", true}});
}

Nodes allUpstreamNodes(const GradientContext& g) {
    Nodes nodes;
    for (int index = 0; index < g.node().outputCount(); ++index)
        nodes.push_back(g.given(index).values.node);
    return nodes;
}

/// The singular vectors of one side, and their gradient.
struct SingularSide {
    Output vectors;
    Output upstream;

    SingularSide columns(Builder& b, const compose::Subscript::Bound& first,
                         std::int64_t end) const {
        const std::vector entries{compose::Subscript::ellipsis(), compose::Subscript::all(),
                                  compose::Subscript::range(first, end)};
        return {compose::subscript(b, vectors, entries), compose::subscript(b, upstream, entries)};
    }
};

/// The gradient of a matrix that has no more rows than columns, so that `u` is square.
Output wideSvdGradient(GradientContext& g, Output byValues, const SingularSide& u,
                       const SingularSide& v, std::int64_t shorter, std::int64_t longer) {
    Builder& b = g.builder();
    const MatrixAlgebra m(g);
    const Output values = g.output(0);
    const Output scales = m.diagonal(values);
    const Output squares = g.op("Square", {values});
    const Output shape = compose::shapeOf(b, values);
    const Output side = compose::itemOf(b, shape, -1);
    const Output ones =
        compose::eye(b, side, {}, compose::rangeOf(b, shape, {}, -1), values.dtype());
    const Output weights = m.inverseOffDiagonal(add(b, m.gaps(squares), ones), values);
    const Output inverseScales = m.diagonal(g.op("Reciprocal", {values}));
    const SingularSide thin = v.columns(b, {}, shorter);
    const Outputs overlaps{m.transposeTimes(u.vectors, u.upstream),
                           m.transposeTimes(thin.vectors, thin.upstream)};
    const Outputs turns{mul(b, weights, overlaps[0]), mul(b, weights, overlaps[1])};
    const Output withLeft = add(b, byValues, m.times(m.plusTranspose(turns[0]), scales));
    const Output middle = add(b, withLeft, m.times(scales, m.plusTranspose(turns[1])));
    const Output within = m.times(u.vectors, m.timesTranspose(middle, thin.vectors));
    if (shorter == longer)
        return within;

    // The part of the gradient that leads out of the space of the thin vectors.
    const Output flipped = compose::matrixTranspose(b, thin.upstream);
    Output outside =
        sub(b, flipped, m.timesTranspose(m.times(flipped, thin.vectors), thin.vectors));
    if (g.attr<bool>("full_matrices")) {
        const SingularSide rest = v.columns(b, shorter, longer);
        outside =
            sub(b, outside,
                m.timesTranspose(m.transposeTimes(thin.vectors, rest.upstream), rest.vectors));
    }
    return add(b, within, m.times(m.times(u.vectors, inverseScales), outside));
}

} // namespace

/// TensorFlow 1.14 pays no heed to `adjoint` here, so with it the gradient comes out transposed.
Gradients inverseGradient(GradientContext& g) {
    const MatrixAlgebra m(g);
    return {
        neg(g.builder(), m.transposeTimes(g.output(), m.timesTranspose(g.upstream(), g.output())))};
}

Gradients determinantGradient(GradientContext& g) {
    const Output inverse = transposedInverseOfInput(g);
    return throughLogDeterminant(g, inverse, mul(g.builder(), g.upstream(), g.output()),
                                 g.output());
}

Gradients logDeterminantGradient(GradientContext& g) {
    return throughLogDeterminant(g, transposedInverseOfInput(g), g.upstream(1), g.output(1));
}

Gradients solveGradient(GradientContext& g) {
    const MatrixAlgebra m(g);
    const bool isAdjoint = g.attr<bool>("adjoint");
    Attrs transposed = g.node().attrs;
    transposed.set("adjoint", !isAdjoint);
    const Output byRhs = g.op(g.node().type(), {g.input(0), g.upstream()}, transposed);
    const Output outer =
        isAdjoint ? m.timesTranspose(g.output(), byRhs) : m.timesTranspose(byRhs, g.output());
    return {neg(g.builder(), outer), byRhs};
}

Gradients triangularSolveGradient(GradientContext& g) {
    const Gradients whole = solveGradient(g);
    return {MatrixAlgebra(g).triangle(whole[0].values, g.attr<bool>("lower")), whole[1]};
}

/// The gradient among symmetric matrices, after Murray, "Differentiation of the Cholesky
/// decomposition" (2016).
Gradients choleskyGradient(GradientContext& g) {
    Builder& b = g.builder();
    const MatrixAlgebra m(g);
    const Output factor = g.output();
    const Output side = compose::itemOf(b, compose::shapeOf(b, factor), -1);
    const Output batch = compose::rangeOf(b, compose::shapeOf(b, factor), {}, -2);
    const Output inverse =
        g.op("MatrixTriangularSolve", {factor, compose::eye(b, side, {}, batch, factor.dtype())});
    const Output middle =
        m.triangle(m.withHalfDiagonal(m.transposeTimes(factor, g.upstream())), true);
    return {mul(b, m.plusTranspose(m.times(m.transposeTimes(inverse, middle), inverse)), 0.5)};
}

/// Only the lower triangle is read, so all of the gradient goes there.
Gradients eigenGradient(GradientContext& g) {
    Builder& b = g.builder();
    const MatrixAlgebra m(g);
    const ControlDependencies after(b, allUpstreamNodes(g));
    const bool hasVectors = g.attr<bool>("compute_v");
    const Output v = hasVectors ? g.output(1) : b.node("SelfAdjointEigV2", {g.input(0)}).output(1);
    const Output weights =
        hasVectors ? m.inverseOffDiagonal(m.gaps(g.output(0)), g.output(0)) : Output();
    Output middle = m.diagonal(g.upstream(0));
    if (hasVectors)
        middle = add(b, middle, mul(b, weights, m.transposeTimes(v, g.upstream(1))));
    const Output whole = m.times(v, m.timesTranspose(middle, v));
    return {m.withHalfDiagonal(m.triangle(m.plusTranspose(whole), true))};
}

/// After Walter and Lehmann, "Algorithmic differentiation of linear algebra functions" (2010).
Gradients qrGradient(GradientContext& g) {
    Builder& b = g.builder();
    const MatrixAlgebra m(g);
    const Output q = g.output(0);
    const Output r = g.output(1);
    if (r.shape().dim(-2) != r.shape().dim(-1) || r.shape().dim(-2) == unknownSize)
        fail(ErrorCode::NotImplemented, "Qr has a gradient only where R is known to be square.");
    const auto overR = [&](Output x) {
        return m.adjoint(g.op("MatrixTriangularSolve", {r, m.adjoint(x)}, {{"lower", false}}));
    };
    const Output overlap = m.transposeTimes(q, g.upstream(0));
    const Outputs turns{m.minusTranspose(overlap),
                        m.minusTranspose(m.timesTranspose(r, g.upstream(1)))};
    const Output turn = overR(m.triangle(add(b, turns[0], turns[1]), true));
    const Output within = m.times(q, add(b, g.upstream(1), turn));
    return {add(b, within, overR(sub(b, g.upstream(0), m.times(q, overlap))))};
}

/// After Townsend, "Differentiating the singular value decomposition" (2016).
Gradients svdGradient(GradientContext& g) {
    Builder& b = g.builder();
    const MatrixAlgebra m(g);
    const Output byValues = m.diagonal(g.upstream(0));
    if (!g.attr<bool>("compute_uv")) {
        const Node& svd = b.node("Svd", {g.input(0)});
        return {m.times(svd.output(1), m.timesTranspose(byValues, svd.output(2)))};
    }
    const SingularSide u{g.output(1), g.upstream(1)};
    const SingularSide v{g.output(2), g.upstream(2)};
    const std::int64_t rows = mergeSizes(g.input(0).shape().dim(-2), u.upstream.shape().dim(-2));
    const std::int64_t columns = mergeSizes(g.input(0).shape().dim(-1), v.upstream.shape().dim(-2));
    if (rows == unknownSize || columns == unknownSize)
        fail(ErrorCode::NotImplemented, "Singular vectors have a gradient only at known sizes.");
    if (g.attr<bool>("full_matrices") && std::abs(rows - columns) > 1)
        fail(ErrorCode::NotImplemented,
             "With full_matrices, Svd has a gradient only if the sides differ by at most 1.");
    const ControlDependencies after(b, allUpstreamNodes(g));
    if (rows <= columns)
        return {wideSvdGradient(g, byValues, u, v, rows, columns)};
    return {compose::matrixTranspose(b, wideSvdGradient(g, byValues, v, u, columns, rows))};
}

} // namespace flowstep
