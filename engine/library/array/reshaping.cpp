#include "engine/library/array/reshaping.h"

#include "engine/graph/arithmetic.h"
#include "engine/graph/constant_value.h"
#include "engine/graph/graph.h"
#include "engine/library/array/joining.h"

#include <absl/strings/ascii.h>

#include <numeric>

namespace flowstep::library {
namespace {

Operand reversedAxes(Builder& b, Output x) {
    if (x.shape().hasRank()) {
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
    const Output rank = b.op("Rank", {x});
    const Output batch = b.op("Range", {0, sub(b, rank, 2), 1});
    return concat(b, Operand::list({batch, Outputs{sub(b, rank, 1), sub(b, rank, 2)}}), 0);
}

bool isZero(const Operand& value) {
    const Literal* literal = value.literal();
    return literal != nullptr && literal->value.rank() == 0 &&
           literal->value.dtype() != DType::String &&
           !literal->value.cast(DType::Bool).item<bool>();
}

/// Where only some margins are known, their axes still get a size.
void refineByKnownMargins(Graph& graph, Output padded) {
    const PartialShape& input = padded.node->inputs[0].shape();
    const Node& pairs = *padded.node->inputs[1].node;
    if (pairs.type() != "Pack" || pairs.attr<std::int64_t>("axis") != 0 || !input.hasRank())
        return;
    Dims dims = input.dims();
    for (int axis = 0; axis < input.rank(); ++axis) {
        const auto pair = constantValue(pairs.inputs[axis]);
        const bool isKnown = pair && dims[axis] != unknownSize;
        dims[axis] = isKnown ? dims[axis] + pair->toInts()[0] + pair->toInts()[1] : unknownSize;
    }
    graph.refineShape(padded, dims);
}

} // namespace

Output reshape(Builder& b, const Operand& x, const Operand& shape, const Name& name) {
    return b.op("Reshape", {x, shape}, {}, name);
}

Output expandDims(Builder& b, const Operand& x, const Operand& axis, const Name& name) {
    return b.op("ExpandDims", {x, axis}, {}, name);
}

Output squeeze(Builder& b, const Operand& x, const Ints& axes, const Name& name) {
    return b.op("Squeeze", {x}, {{"squeeze_dims", axes}}, name);
}

Output tile(Builder& b, const Operand& x, const Operand& multiples, const Name& name) {
    return b.op("Tile", {x, multiples}, {}, name);
}

Output transpose(Builder& b, const Operand& x, const std::optional<Operand>& order,
                 const Name& name, bool conjugates) {
    const NameScope scope(b, name, "transpose");
    const char* type =
        conjugates && isComplex(x.tensorDType()) ? "ConjugateTranspose" : "Transpose";
    if (order)
        return b.op(type, {x, *order}, {}, scope.name());
    const Output tensor = b.tensor(x, DType::Invalid, "a");
    return b.op(type, {tensor, reversedAxes(b, tensor)}, {}, scope.name());
}

Output matrixTranspose(Builder& b, const Operand& x, const Name& name, bool conjugates) {
    const NameScope scope(b, name, "matrix_transpose");
    const Output tensor = b.tensor(x, DType::Invalid, "a");
    return transpose(b, tensor, lastAxesSwapped(b, tensor), {}, conjugates);
}

Output pad(Builder& b, const Operand& x, const Operand& paddings, const std::string& mode,
           const Operand& value, const Name& name) {
    const std::string kind = absl::AsciiStrToUpper(mode);
    if (kind != "CONSTANT" && kind != "REFLECT" && kind != "SYMMETRIC")
        fail(ErrorCode::Value, "The mode must be CONSTANT, REFLECT or SYMMETRIC, not '{}'.", mode);
    const Output padded = kind != "CONSTANT"
                              ? b.op("MirrorPad", {x, paddings}, {{"mode", kind}}, name)
                          : isZero(value) ? b.op("Pad", {x, paddings}, {}, name)
                                          : b.op("PadV2", {x, paddings, value}, {}, name);
    refineByKnownMargins(b.graph(), padded);
    return padded;
}

} // namespace flowstep::library
