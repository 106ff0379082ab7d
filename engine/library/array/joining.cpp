#include "engine/library/array/joining.h"

namespace flowstep::library {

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
    const Literal* literal = parts.literal();
    if (literal != nullptr && literal->value.rank() == 0 && isInteger(sizes.dtype()) &&
        literal->origin != Literal::Origin::Array)
        return b.node("Split", {axis, value}, {{"num_split", literal->value.toInt()}}, opName)
            .outputs();
    if (sizes.shape().rank() == 0)
        fail(ErrorCode::Value, "The number of parts must be a Python integer, or a list of sizes.");
    const std::int64_t outputs = count ? *count : sizes.shape().dim(0);
    if (outputs == unknownSize)
        fail(ErrorCode::Value, "Sizes of shape {} do not tell the number of parts; give num.",
             sizes.shape());
    return b.node("SplitV", {value, sizes, axis}, {{"num_split", outputs}}, opName).outputs();
}

} // namespace flowstep::library
