#pragma once

#include "engine/ops/math/gradient_support.h"

namespace flowstep {

/// Builds the matrix formulas of gradient rules, on batches of real matrices of any rank.
class MatrixAlgebra {
public:
    explicit MatrixAlgebra(Builder& builder) : m_builder(builder) {}

    Output times(Output a, Output b) const { return product(a, b, false, false); }
    Output transposeTimes(Output a, Output b) const { return product(a, b, true, false); }
    Output timesTranspose(Output a, Output b) const { return product(a, b, false, true); }
    Output transposed(Output a) const;
    Output plusTranspose(Output a) const;
    Output triangle(Output a, bool isLower) const;
    /// The lower triangle, with half of the diagonal.
    Output lowerHalf(Output a) const;
    // A batch of vectors as matrices of one row or column, which broadcast.
    Output asRow(Output vector) const;
    Output asColumn(Output vector) const;

private:
    Output product(Output a, Output b, bool flipsA, bool flipsB) const;

    Builder& m_builder;
};

} // namespace flowstep
