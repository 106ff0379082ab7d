#pragma once

#include "engine/graph/arithmetic.h"
#include "engine/graph/gradient_context.h"

// Pieces that many gradient rules build.
namespace flowstep {

/// Undoes broadcasting: sums a gradient over the axes along which an input was stretched.
class Unbroadcast {
public:
    Unbroadcast(Builder& builder, Output x, Output y);
    /// For the op's first two inputs.
    explicit Unbroadcast(const GradientContext& context)
        : Unbroadcast(context.builder(), context.input(0), context.input(1)) {}

    Output toX(Output gradient) const { return sumTo(gradient, m_xShape, 0); }
    Output toY(Output gradient) const { return sumTo(gradient, m_yShape, 1); }

private:
    Output sumTo(Output gradient, Output shape, int side) const;

    Builder& m_builder;
    Output m_xShape;
    Output m_yShape;
    const Node& m_axes;
};

/// The shape of x, as a constant where it is fully known.
Output shapeTensor(Builder& b, Output x);
Output rankTensor(Builder& b, Output x);
/// `shape` with a 1 at each of `axes`.
Output keptDimsShape(Builder& b, Output shape, Output axes);
/// 0, 1, ..., limit - 1, or from `start`.
Output countUpTo(Builder& b, const Operand& limit, const Operand& start = 0);

Output scalarLike(Builder& b, double value, Output x, const Name& name = {});
Output zerosShapedAs(Builder& b, Output x);
Output onesShapedAs(Builder& b, Output x);
/// x itself unless it is complex.
Output conjugated(Builder& b, Output x);
Output castTo(Builder& b, Output x, DType dtype);

} // namespace flowstep
