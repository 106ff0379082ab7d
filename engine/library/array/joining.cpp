#include "engine/library/array/joining.h"

namespace flowstep::library {

Output concat(Builder& b, const Operand& values, const Operand& axis, const Name& name) {
    const bool isOneTensor = values.output() || values.variable() != nullptr;
    const Operands parts = isOneTensor ? Operands{values} : values.items();
    if (parts.size() != 1)
        return b.op("ConcatV2", {values, axis}, {}, name.value_or("concat"));
    const NameScope scope(b, name, "concat");
    b.tensor(axis, DType::Int32, "concat_dim");
    return b.op("Identity", {parts[0]}, {}, scope.name());
}

Output stack(Builder& b, const Operand& values, int axis, const Name& name) {
    if (axis == 0)
        return b.tensor(values, DType::Invalid, name.value_or("stack"));
    // TensorFlow converts the first value once more, to learn its rank.
    const Operands rows = values.items();
    if (!rows.empty())
        b.tensor(rows[0], DType::Invalid, name.value_or("stack"));
    return b.op("Pack", {values}, {{"axis", axis}}, name.value_or("stack"));
}

Outputs unstack(Builder& b, const Operand& value, int axis, std::optional<int> count,
                const Name& name) {
    const Operand whole = count ? value : b.tensor(value);
    if (!count) {
        const PartialShape& shape = whole.output().shape();
        const bool hasAxis = -shape.rank() <= axis && axis < shape.rank();
        if (!hasAxis || shape.dim(axis) == unknownSize)
            fail(ErrorCode::Value, "Shape {} does not tell how many tensors lie along axis {}.",
                 shape, axis);
        count = shape.dim(axis);
    }
    return b.node("Unpack", {whole}, {{"num", *count}, {"axis", axis}}, name.value_or("unstack"))
        .outputs();
}

Outputs split(Builder& b, const Operand& value, const Operand& parts, const Operand& axis,
              std::optional<int> count, const Name& name) {
    const Output sizes = b.tensor(parts);
    const std::string opName = name.value_or("split");
    if (const Literal* literal = parts.literal(); literal != nullptr && literal->value.rank() == 0)
        return b.node("Split", {axis, value}, {{"num_split", literal->value.toInt()}}, opName)
            .outputs();
    if (sizes.shape().rank() == 0)
        fail(ErrorCode::Value, "The number of parts must be a Python integer, not a tensor.");
    const std::int64_t outputs = count ? *count : sizes.shape().dim(0);
    if (outputs == unknownSize)
        fail(ErrorCode::Value, "Sizes of shape {} do not tell the number of parts; give num.",
             sizes.shape());
    return b.node("SplitV", {value, sizes, axis}, {{"num_split", outputs}}, opName).outputs();
}

} // namespace flowstep::library
