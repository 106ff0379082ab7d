#include "engine/ops/math/gradient_support.h"

namespace flowstep {

Unbroadcast::Unbroadcast(Builder& builder, Output x, Output y)
    : m_builder(builder), m_xShape(shapeTensor(builder, x)), m_yShape(shapeTensor(builder, y)),
      m_axes(builder.node("BroadcastGradientArgs", {m_xShape, m_yShape})) {}

Output Unbroadcast::sumTo(Output gradient, Output shape, int side) const {
    return m_builder.op("Reshape", {m_builder.op("Sum", {gradient, m_axes.output(side)}), shape});
}

Output shapeTensor(Builder& b, Output x) {
    return x.shape().isFullyKnown() ? b.constant(Tensor::fromInts(x.shape().dims()), "Shape")
                                    : b.op("Shape", {x});
}

Output rankTensor(Builder& b, Output x) {
    return x.shape().hasRank() ? b.constant(Tensor::scalar(x.shape().rank()), "Rank")
                               : b.op("Rank", {x});
}

Output keptDimsShape(Builder& b, Output shape, Output axes) {
    axes = castTo(b, axes, DType::Int32);
    const std::int64_t knownRank = shape.shape().dim(0);
    const Output rank = knownRank == unknownSize ? b.op("Size", {shape})
                                                 : b.tensor(knownRank, DType::Int32, "Size");
    const Output places = b.op("FloorMod", {add(b, axes, rank), rank}, {}, "mod");
    const Output placesShape = shapeTensor(b, places);
    const Outputs indices{countUpTo(b, rank), places};
    return b.op("DynamicStitch", {indices, Outputs{shape, b.op("Fill", {placesShape, 1})}});
}

Output countUpTo(Builder& b, const Operand& limit, const Operand& start) {
    return b.op("Range", {start, limit, 1}, {}, "range");
}

Output scalarLike(Builder& b, double value, Output x, const Name& name) {
    return b.constant(Tensor::scalar(value).cast(x.dtype()), name);
}

Output zerosShapedAs(Builder& b, Output x) {
    return b.op("ZerosLike", {x}, {}, "zeros_like");
}

Output onesShapedAs(Builder& b, Output x) {
    const NameScope scope(b, "ones_like");
    return b.op("Fill", {shapeTensor(b, x), scalarLike(b, 1, x)}, {}, scope.name());
}

Output conjugated(Builder& b, Output x) {
    return isComplex(x.dtype()) ? b.op("Conj", {x}) : x;
}

Output castTo(Builder& b, Output x, DType dtype) {
    return x.dtype() == dtype ? x : b.op("Cast", {x}, {{"DstT", dtype}});
}

} // namespace flowstep
