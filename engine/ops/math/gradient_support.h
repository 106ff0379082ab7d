#pragma once

#include "engine/graph/arithmetic.h"
#include "engine/graph/gradient_context.h"
#include "engine/ops/compose/generators.h"
#include "engine/ops/compose/layout.h"
#include "engine/ops/compose/math.h"
#include "engine/ops/compose/slicing.h"

// Pieces that many gradient rules build.
namespace flowstep {

/// Undoes broadcasting: sums a gradient over the axes along which an input was stretched.
class Unbroadcast {
public:
    Unbroadcast(Builder& builder, Output x, Output y);
    /// For the op's first two inputs.
    explicit Unbroadcast(const GradientContext& context)
        : Unbroadcast(context.builder(), context.input(0), context.input(1)) {}
    /// For a rule that has built the shapes of both inputs already.
    Unbroadcast(Builder& builder, const Outputs& shapes);

    Output toX(Output gradient) const { return reshapedTo(0, summedFor(0, gradient)); }
    Output toY(Output gradient) const { return reshapedTo(1, summedFor(1, gradient)); }
    // The two steps of those. The side is 0 for x, and 1 for y.
    Output summedFor(int side, Output gradient, bool keepsDims = false) const;
    Output reshapedTo(int side, Output sums) const;

private:
    Builder& m_builder;
    Outputs m_shapes;
    const Node& m_axes;
};

/// Makes the ops of a slope wait for the upstream gradient, so that they do not hold memory early.
class AfterUpstream : ControlDependencies {
public:
    explicit AfterUpstream(const GradientContext& context)
        : ControlDependencies(context.builder(), {context.given().values.node}) {}
};

/// Whether both inputs and a dense upstream gradient are known to have one shape.
bool isFreeOfBroadcasting(const GradientContext& context);
/// The conjugate of an input, which is the input itself unless it is complex.
Output conjugateInput(const GradientContext& context, int index = 0);
/// `shape` with a 1 at each of `axes`.
Output keptDimsShape(Builder& b, Output shape, Output axes);
/// Python's `x % y`.
Output floorMod(Builder& b, const Operand& x, const Operand& y);
Output scalarLike(Builder& b, double value, Output x, const Name& name = {});

} // namespace flowstep
