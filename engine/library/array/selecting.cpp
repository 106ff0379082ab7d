#include "engine/library/array/selecting.h"

#include "engine/graph/arithmetic.h"
#include "engine/graph/graph.h"
#include "engine/library/array/generators.h"
#include "engine/library/array/joining.h"
#include "engine/library/array/reshaping.h"
#include "engine/library/array/slicing.h"

namespace flowstep::library {
namespace {

bool isResourceVariable(const Operand& operand) {
    return operand.variable() != nullptr && operand.variable()->isResource();
}

Output pickFromResource(Builder& b, std::string_view type, const Variable& variable,
                        const Operand& indices, const std::string& name) {
    return b.op("Identity", {b.op(type, {variable, indices}, {{"dtype", variable.dtype()}}, name)});
}

} // namespace

Output gather(Builder& b, const Operand& params, const Operand& indices, const Operand& axis,
              const Name& name) {
    const Literal* knownAxis = axis.literal();
    const bool picksRows = knownAxis != nullptr && knownAxis->value.size() == 1 &&
                           isInteger(knownAxis->value.dtype()) && knownAxis->value.toInt() == 0;
    if (!isResourceVariable(params) || !picksRows)
        return b.op("GatherV2", {params, indices, axis}, {}, name);
    return pickFromResource(b, "ResourceGather", *params.variable(), indices,
                            name.value_or("Gather"));
}

Output gatherNd(Builder& b, const Operand& params, const Operand& indices, const Name& name) {
    if (!isResourceVariable(params))
        return b.op("GatherNd", {params, indices}, {}, name);
    return pickFromResource(b, "ResourceGatherNd", *params.variable(), indices,
                            name.value_or("GatherNd"));
}

Output where(Builder& b, const Operand& condition, const Name& name) {
    const NameScope scope(b, name, "Where");
    return b.op("Where", {b.tensorPreferring(condition, DType::Bool, "condition")}, {},
                scope.name());
}

Output where(Builder& b, const Operand& condition, const Operand& x, const Operand& y,
             const Name& name) {
    return b.op("Select", {condition, x, y}, {}, name);
}

Output booleanMask(Builder& b, const Operand& x, const Operand& mask, int axis, const Name& name) {
    const NameScope scope(b, name, "boolean_mask");
    const Output whole = b.tensor(x, DType::Invalid, "tensor");
    const Output flags = b.tensor(mask, DType::Invalid, "mask");
    const PartialShape& shape = whole.shape();
    const int end = axis + flags.shape().rank();
    if (end <= axis)
        fail(ErrorCode::Value, "A mask needs a known rank of at least 1, but has shape {}.",
             flags.shape());
    const int first = axis < 0 ? axis + shape.rank() : axis;
    const int last = first + flags.shape().rank();
    const bool fits =
        !shape.hasRank() || (first >= 0 && last <= shape.rank() &&
                             shape.slice(first, last).isCompatibleWith(flags.shape()));
    // A mask cannot end at a negative axis's 0, which a slice reads as the start.
    if (!fits || (axis < 0 && end >= 0))
        fail(ErrorCode::Value, "A mask of shape {} does not fit shape {} at axis {}.",
             flags.shape(), shape, axis);

    const Output masked = b.op("Prod", {rangeOf(b, shapeOf(b, whole), axis, end), Ints{0}});
    const Output before = rangeOf(b, shapeOf(b, whole), {}, axis);
    const Output after = rangeOf(b, shapeOf(b, whole), end, {});
    const Output flat =
        reshape(b, whole, concat(b, Operand::list({before, Outputs{masked}, after}), 0));
    if (shape.hasRank())
        b.graph().refineShape(flat, shape.slice(0, first)
                                        .concatenated({shape.slice(first, last).elementCount()})
                                        .concatenated(shape.from(last)));
    return gather(b, flat, squeeze(b, where(b, reshape(b, flags, Ints{-1})), {1}),
                  axis < 0 ? end - 1 : axis);
}

} // namespace flowstep::library
