#include "engine/ops/array/concat_gradient.h"

#include "engine/graph/constant_value.h"
#include "engine/ops/math/gradient_support.h"

namespace flowstep::array {
namespace {

/// With more parts than this, one split takes the place of a slice for each.
constexpr std::size_t mostSlicedParts = 16;

Output axisFromStart(Builder& b, Output axis, Output part) {
    return floorMod(b, compose::cast(b, axis, DType::Int32), compose::rankOf(b, part));
}

/// Constants if all are known, and else the outputs of one op.
Outputs shapesOfParts(Builder& b, const Outputs& parts) {
    Outputs shapes;
    for (const Output part : parts) {
        shapes.push_back(compose::shapeOf(b, part));
        if (!part.shape().isFullyKnown())
            return b.node("ShapeN", {parts}).outputs();
    }
    return shapes;
}

Outputs denseParts(Builder& b, Output upstream, const Outputs& parts, Output givenAxis) {
    // A constant from the forward loop is made again, so that no stack has to keep it.
    if (givenAxis.node->role() == OpRole::Constant &&
        givenAxis.node->context != upstream.node->context)
        if (const auto value = staticValue(givenAxis))
            givenAxis = b.constant(*value);
    const Output axis = axisFromStart(b, givenAxis, parts[0]);
    const Outputs shapes = shapesOfParts(b, parts);
    if (parts.size() > mostSlicedParts) {
        const Output sizes =
            compose::squeeze(b, compose::slice(b, compose::stack(b, shapes, 1),
                                               Operand::list({axis, 0}), Ints{1, -1}));
        return b
            .node("SplitV", {upstream, sizes, axis}, {{"num_split", std::ssize(parts)}}, "split")
            .outputs();
    }
    Outputs slices = b.node("ConcatOffset", {axis, shapes}).outputs();
    for (std::size_t index = 0; index < slices.size(); ++index)
        slices[index] = compose::slice(b, upstream, slices[index], shapes[index]);
    return slices;
}

/// Along the first axis, each part gets those of the rows that lie in it.
Gradients dealtRows(Builder& b, const Gradient& rows, const Outputs& shapes, Output axis) {
    Gradients gradients;
    Output start = scalarLike(b, 0, rows.indices);
    for (const Output shape : shapes) {
        const Output end =
            add(b, start, compose::cast(b, b.op("GatherV2", {shape, axis, 0}), start.dtype()));
        const Output isInside = b.op("LogicalAnd", {b.op("GreaterEqual", {rows.indices, start}),
                                                    b.op("Less", {rows.indices, end})});
        const Output places = compose::squeeze(b, b.op("Where", {isInside}), {1});
        const Output indices = sub(b, b.op("GatherV2", {rows.indices, places, 0}), start);
        gradients.emplace_back(b.op("GatherV2", {rows.values, places, 0}), indices, shape);
        start = end;
    }
    return gradients;
}

/// Along a later axis, each part gets a piece of every row.
Gradients cutRows(Builder& b, const Gradient& rows, const Outputs& shapes, Output axis) {
    const Output rank = compose::shapeOf(b, shapes[0]);
    const Output before = b.op("Fill", {compose::expandDims(b, axis, 0), 0});
    const Output after = b.op("Fill", {sub(b, sub(b, rank, axis), 1), 0});
    const Output alongAxis = compose::concat(b, Operand::list({before, Ints{1}, after}), 0);
    Output corner = b.op("Fill", {rank, 0});
    Gradients gradients;
    for (const Output shape : shapes) {
        const Output size = compose::concat(
            b, Operand::list({Ints{-1}, compose::slice(b, shape, Ints{1}, Ints{-1})}), 0);
        gradients.emplace_back(compose::slice(b, rows.values, corner, size), rows.indices, shape);
        corner = b.op("Add", {corner, mul(b, shape, alongAxis)});
    }
    return gradients;
}

Gradients sparseParts(Builder& b, const Gradient& rows, const Outputs& parts, Output givenAxis) {
    const Output axis = axisFromStart(b, givenAxis, parts[0]);
    auto known = staticValue(givenAxis);
    if (known && known->toInt() < 0) {
        const auto rank = staticValue(compose::rankOf(b, parts[0]));
        known = rank ? std::optional(Tensor::scalar(known->toInt() + rank->toInt())) : std::nullopt;
    }
    if (!known)
        fail(ErrorCode::Value, "A sparse gradient can pass a concatenation only if its axis is a "
                               "constant, and for a negative one the rank is known.");
    Outputs shapes;
    for (const Output part : parts)
        shapes.push_back(compose::shapeOf(b, part));
    return (known->toInt() == 0 ? dealtRows : cutRows)(b, rows, shapes, axis);
}

} // namespace

Gradients concatGradients(const GradientContext& c, const Outputs& parts, Output axis) {
    if (const Gradient upstream = c.given(); upstream.isSparse())
        return sparseParts(c.builder(), upstream, parts, axis);
    const Outputs gradients = denseParts(c.builder(), c.upstream(), parts, axis);
    return {gradients.begin(), gradients.end()};
}

} // namespace flowstep::array
