#include "engine/library/array/selecting.h"

#include "engine/graph/arithmetic.h"
#include "engine/graph/graph.h"
#include "engine/library/array/generators.h"
#include "engine/library/array/joining.h"
#include "engine/library/array/reshaping.h"
#include "engine/library/array/slicing.h"

namespace flowstep::library {

Output gather(Builder& b, const Operand& params, const Operand& indices, const Operand& axis,
              const Name& name) {
    const Variable* variable = params.variable();
    const Literal* knownAxis = axis.literal();
    const bool picksRows =
        knownAxis != nullptr && knownAxis->value.size() == 1 && knownAxis->value.toInt() == 0;
    if (variable == nullptr || !variable->isResource() || !picksRows)
        return b.op("GatherV2", {params, indices, axis}, {}, name);
    const ControlDependencies after(b, variable->readAfter != nullptr ? Nodes{variable->readAfter}
                                                                      : Nodes());
    return b.op("Identity", {b.op("ResourceGather", {params, indices},
                                  {{"dtype", variable->dtype()}}, name.value_or("Gather"))});
}

Output batchGather(Builder& b, const Operand& params, const Operand& indices,
                   std::optional<int> batchAxes, const Name& name) {
    const NameScope scope(b, name, "BatchGather");
    const Output picks = b.tensor(indices, DType::Invalid, "indices");
    const Output whole = b.tensor(params, DType::Invalid, "params");
    const int rank = picks.shape().rank();
    int batch = batchAxes.value_or(-1);
    batch += batch < 0 ? rank : 0;
    if (batch < 0 || batch >= rank)
        fail(ErrorCode::Value, "Indices of shape {} have no axis beyond those of the batch.",
             picks.shape());

    // With the batch axes and the picked one flattened, each batch entry starts at an offset.
    const Output picksShape = shapeOf(b, picks, picks.dtype());
    const Output wholeShape = shapeOf(b, whole, picks.dtype());
    const Output rows = b.op("Prod", {rangeOf(b, wholeShape, {}, batch + 1), 0});
    const Output starts = b.op("Range", {0, rows, itemOf(b, wholeShape, batch)});
    const Output startsShape =
        concat(b, Operand::list({rangeOf(b, picksShape, {}, batch), Ints(rank - batch, 1)}), 0);
    const Output flatShape =
        concat(b, Operand::list({Outputs{rows}, rangeOf(b, wholeShape, batch + 1, {})}), 0);
    const Output flat = reshape(b, whole, flatShape);
    const Output result = gather(b, flat, add(b, picks, reshape(b, starts, startsShape)));
    b.graph().refineShape(result, picks.shape().concatenated(whole.shape().from(batch + 1)));
    return result;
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
    if (axis < 0 || (shape.hasRank() && (end > shape.rank() ||
                                         !shape.slice(axis, end).isCompatibleWith(flags.shape()))))
        fail(ErrorCode::Value, "A mask of shape {} does not fit shape {} at axis {}.",
             flags.shape(), shape, axis);

    const Output masked = b.op("Prod", {rangeOf(b, shapeOf(b, whole), axis, end), Ints{0}});
    const Output before = rangeOf(b, shapeOf(b, whole), {}, axis);
    const Output after = rangeOf(b, shapeOf(b, whole), end, {});
    const Output flat =
        reshape(b, whole, concat(b, Operand::list({before, Outputs{masked}, after}), 0));
    return gather(b, flat, squeeze(b, where(b, reshape(b, flags, Ints{-1})), {1}), axis);
}

} // namespace flowstep::library
