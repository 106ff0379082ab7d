#include "engine/ops/math/matrix_algebra.h"

namespace flowstep {

Output MatrixAlgebra::transposed(Output a) const {
    Builder& b = m_builder;
    const Output batchRank = sub(b, rankTensor(b, a), 2);
    const Outputs parts{countUpTo(b, batchRank), add(b, batchRank, Ints{1, 0})};
    return b.op("Transpose", {a, b.op("ConcatV2", {parts, 0})});
}

Output MatrixAlgebra::plusTranspose(Output a) const {
    return add(m_builder, a, transposed(a));
}

Output MatrixAlgebra::triangle(Output a, bool isLower) const {
    return m_builder.op("MatrixBandPart", {a, isLower ? -1 : 0, isLower ? 0 : -1});
}

Output MatrixAlgebra::lowerHalf(Output a) const {
    const Output halved = mul(m_builder, 0.5, m_builder.op("MatrixDiagPart", {a}));
    return m_builder.op("MatrixSetDiag", {triangle(a, true), halved});
}

Output MatrixAlgebra::asRow(Output vector) const {
    return m_builder.op("ExpandDims", {vector, -2});
}

Output MatrixAlgebra::asColumn(Output vector) const {
    return m_builder.op("ExpandDims", {vector, -1});
}

Output MatrixAlgebra::product(Output a, Output b, bool flipsA, bool flipsB) const {
    return m_builder.op("BatchMatMulV2", {a, b}, {{"adj_x", flipsA}, {"adj_y", flipsB}}, "MatMul");
}

} // namespace flowstep
