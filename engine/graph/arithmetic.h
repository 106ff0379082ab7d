#pragma once

#include "engine/graph/builder.h"

// Python's operators for gradient rules and library code, with the node names that those give.
namespace flowstep {

inline Output add(Builder& b, const Operand& x, const Operand& y) {
    return b.op("Add", {x, y}, {}, "add");
}
inline Output sub(Builder& b, const Operand& x, const Operand& y) {
    return b.op("Sub", {x, y}, {}, "sub");
}
inline Output mul(Builder& b, const Operand& x, const Operand& y) {
    return b.op("Mul", {x, y}, {}, "mul");
}
/// For floating and complex tensors.
inline Output truediv(Builder& b, const Operand& x, const Operand& y) {
    return b.op("RealDiv", {x, y}, {}, "truediv");
}
inline Output neg(Builder& b, const Operand& x) {
    return b.op("Neg", {x});
}

} // namespace flowstep
