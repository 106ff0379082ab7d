#include "engine/ops/compose/layout.h"

#include "engine/graph/arithmetic.h"
#include "engine/ops/compose/generators.h"

#include <numeric>

namespace flowstep::compose {
namespace {

Operand transposingPermutation(Builder& b, Output x) {
    if (x.shape().rank() > 0) {
        Ints order(x.shape().rank());
        std::iota(order.rbegin(), order.rend(), 0);
        return order;
    }
    const Output rank = b.op("Rank", {x});
    const Output last = sub(b, rank, 1);
    return sub(b, last, b.op("Range", {0, rank, 1}));
}

Operand lastAxesSwapped(Builder& b, Output x) {
    if (x.shape().hasRank()) {
        if (x.shape().rank() < 2)
            fail(ErrorCode::Value, "Shape {} is no matrix, nor a batch of them.", x.shape());
        Ints order(x.shape().rank());
        std::iota(order.begin(), order.end(), 0);
        std::swap(order.rbegin()[0], order.rbegin()[1]);
        return order;
    }
    const Output rank = rankOf(b, x);
    const Output batch = b.op("Range", {0, sub(b, rank, 2), 1});
    return concat(b, Operand::list({batch, Outputs{sub(b, rank, 1), sub(b, rank, 2)}}), 0);
}

} // namespace

Output concat(Builder& b, const Operand& values, const Operand& axis, const Name& name) {
    const bool isOneTensor = values.output() || values.variable() != nullptr;
    const Operands parts = isOneTensor ? Operands{values} : values.items();
    if (parts.size() != 1)
        return b.op("ConcatV2", {values, axis}, {}, name.value_or("concat"));
    const NameScope scope(b, name, "concat");
    if (b.tensor(axis, DType::Int32, "concat_dim").shape().rank() > 0)
        fail(ErrorCode::Value, "The axis to concatenate along must be a scalar.");
    return b.op("Identity", {parts[0]}, {}, scope.name());
}

Output stack(Builder& b, const Operand& values, int axis, const Name& name) {
    if (axis == 0)
        return b.tensor(values, DType::Invalid, name.value_or("stack"));
    // TensorFlow converts the first value once more, to learn its rank.
    const Operands rows = values.items();
    if (rows.empty())
        fail(ErrorCode::Index, "There must be at least one tensor to stack along axis {}.", axis);
    b.tensor(rows[0], DType::Invalid, name.value_or("stack"));
    return b.op("Pack", {values}, {{"axis", axis}}, name.value_or("stack"));
}

Operand vectorOf(const Operands& numbers) {
    Ints known;
    for (const Operand& number : numbers) {
        if (number.literal() == nullptr)
            return Operand::list(numbers);
        known.push_back(number.literal()->value.toInt());
    }
    return known;
}

Output reshape(Builder& b, const Operand& x, const Operand& shape, const Name& name) {
    return b.op("Reshape", {x, shape}, {}, name);
}

Output expandDims(Builder& b, const Operand& x, const Operand& axis, const Name& name) {
    return b.op("ExpandDims", {x, axis}, {}, name);
}

Output squeeze(Builder& b, const Operand& x, const Ints& axes, const Name& name) {
    return b.op("Squeeze", {x}, {{"squeeze_dims", axes}}, name);
}

Output transpose(Builder& b, const Operand& x, const std::optional<Operand>& order,
                 const Name& name, bool conjugates) {
    const NameScope scope(b, name, "transpose");
    const char* type =
        conjugates && isComplex(x.tensorDType()) ? "ConjugateTranspose" : "Transpose";
    if (order)
        return b.op(type, {x, *order}, {}, scope.name());
    const Output tensor = b.tensor(x, DType::Invalid, "a");
    return b.op(type, {tensor, transposingPermutation(b, tensor)}, {}, scope.name());
}

Output matrixTranspose(Builder& b, const Operand& x, const Name& name, bool conjugates) {
    const NameScope scope(b, name, "matrix_transpose");
    const Output tensor = b.tensor(x, DType::Invalid, "a");
    return transpose(b, tensor, lastAxesSwapped(b, tensor), {}, conjugates);
}

} // namespace flowstep::compose
