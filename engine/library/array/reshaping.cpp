#include "engine/library/array/reshaping.h"

#include "engine/graph/constant_value.h"
#include "engine/graph/graph.h"

#include <absl/strings/ascii.h>

namespace flowstep::library {
namespace {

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

Output tile(Builder& b, const Operand& x, const Operand& multiples, const Name& name) {
    return b.op("Tile", {x, multiples}, {}, name);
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
