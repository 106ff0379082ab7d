#include "engine/library/gradients/sparse_gradient.h"

#include "engine/library/array/generators.h"
#include "engine/library/array/joining.h"
#include "engine/library/array/slicing.h"
#include "engine/library/core/grouping.h"

#include <algorithm>

namespace flowstep::library {

Output toDense(Builder& b, const Gradient& gradient, const Name& name) {
    if (!gradient.isSparse())
        return gradient.values;
    if (!gradient.denseShape)
        fail(ErrorCode::Value, "IndexedSlices without a dense_shape cannot become a tensor.");
    const Output rows = itemOf(b, gradient.denseShape, 0);
    return b.op("UnsortedSegmentSum", {gradient.values, gradient.indices, rows}, {}, name);
}

Gradient toSparse(Builder& b, const Gradient& gradient, bool optimize) {
    if (gradient.isSparse())
        return gradient;
    const Output shape =
        optimize ? shapeOf(b, gradient.values) : shapeAtRunTime(b, gradient.values);
    return {gradient.values, b.op("Range", {0, itemOf(b, shape, 0), 1}, {}, "range"), shape};
}

Gradients toSparseAlike(Builder& b, Gradients gradients, bool optimize) {
    for (Gradient& gradient : gradients)
        gradient = toSparse(b, gradient, optimize);
    const auto isWide = [](const Gradient& rows) { return rows.indices.dtype() == DType::Int64; };
    if (std::ranges::any_of(gradients, isWide))
        for (Gradient& gradient : gradients)
            if (!isWide(gradient))
                gradient.indices = b.op("Cast", {gradient.indices}, {{"DstT", DType::Int64}});
    return gradients;
}

Gradient withoutRepeats(Builder& b, const Gradient& sparse) {
    const Node& unique = b.node("Unique", {sparse.indices});
    const Output count = itemOf(b, shapeOf(b, unique.output(0)), 0);
    return {b.op("UnsortedSegmentSum", {sparse.values, unique.output(1), count}), unique.output(0),
            sparse.denseShape};
}

Gradient sumOf(Builder& b, const Gradients& terms) {
    if (terms.size() < 2)
        return terms.empty() ? Gradient() : terms[0];
    const bool isSparse = std::ranges::any_of(terms, &Gradient::isSparse);
    Outputs values;
    Outputs indices;
    Output denseShape;
    for (const Gradient& term : isSparse ? toSparseAlike(b, terms) : terms) {
        values.push_back(term.values);
        indices.push_back(term.indices);
        denseShape = denseShape ? denseShape : term.denseShape;
    }
    if (isSparse)
        return {concat(b, values, 0), concat(b, indices, 0), denseShape};
    const ColocateWith together(b, values[0].node, true);
    return b.op("AddN", {values});
}

Gradients gated(Builder& b, Gradients gradients) {
    Outputs values;
    for (const Gradient& gradient : gradients)
        values.push_back(gradient.values);
    values = tuple(b, values);
    for (std::size_t index = 0; index < values.size(); ++index)
        gradients[index].values = values[index];
    return gradients;
}

OutputType valueTypeOf(Output x) {
    if (x.dtype() == DType::Resource)
        if (const Node& origin = originOf(x); origin.role() == OpRole::Variable)
            return {.dtype = origin.attr<DType>("dtype"),
                    .shape = origin.attr<PartialShape>("shape")};
    return {.dtype = x.dtype(), .shape = x.shape()};
}

Output shapeAtRunTime(Builder& b, Output x) {
    return b.op(x.dtype() == DType::Resource ? "VariableShape" : "Shape", {x});
}

Output zerosOfUnknownShape(Builder& b, Output x) {
    return zeros(b, shapeAtRunTime(b, x), valueTypeOf(x).dtype);
}

Output zerosOfKnownShape(Builder& b, const OutputType& type, const Name& name) {
    return b.filledConstant(Tensor::zeros(type.dtype, {}), type.shape.toShape(), name);
}

} // namespace flowstep::library
