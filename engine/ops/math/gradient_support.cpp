#include "engine/ops/math/gradient_support.h"

namespace flowstep {

Unbroadcast::Unbroadcast(Builder& builder, Output x, Output y)
    : Unbroadcast(builder, Outputs{compose::shapeOf(builder, x), compose::shapeOf(builder, y)}) {}

Unbroadcast::Unbroadcast(Builder& builder, const Outputs& shapes)
    : m_builder(builder), m_shapes(shapes),
      m_axes(builder.node("BroadcastGradientArgs", {shapes[0], shapes[1]})) {}

Output Unbroadcast::summedFor(int side, Output gradient, bool keepsDims) const {
    return compose::reduceSum(m_builder, gradient, m_axes.output(side), keepsDims);
}

Output Unbroadcast::reshapedTo(int side, Output sums) const {
    return compose::reshape(m_builder, sums, m_shapes[side]);
}

bool isFreeOfBroadcasting(const GradientContext& context) {
    const PartialShape& shape = context.input(0).shape();
    const Gradient upstream = context.given();
    return !upstream.isSparse() && shape.isFullyKnown() && shape == context.input(1).shape() &&
           shape == upstream.values.shape();
}

Output conjugateInput(const GradientContext& context, int index) {
    return compose::conj(context.builder(), context.input(index));
}

Output keptDimsShape(Builder& b, Output shape, Output axes) {
    axes = compose::cast(b, axes, DType::Int32);
    const Output rank = compose::sizeOf(b, shape);
    const Output places = floorMod(b, add(b, axes, rank), rank);
    const Output placesShape = compose::shapeOf(b, places);
    const Outputs indices{compose::range(b, 0, rank), places};
    return b.op("DynamicStitch", {indices, Outputs{shape, b.op("Fill", {placesShape, 1})}});
}

Output floorMod(Builder& b, const Operand& x, const Operand& y) {
    return b.op("FloorMod", {x, y}, {}, "mod");
}

Output scalarLike(Builder& b, double value, Output x, const Name& name) {
    return b.constant(Tensor::scalar(value).cast(x.dtype()), name);
}

} // namespace flowstep
