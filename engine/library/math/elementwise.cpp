#include "engine/library/math/elementwise.h"

#include "engine/graph/arithmetic.h"
#include "engine/library/array/generators.h"
#include "engine/library/core/grouping.h"
#include "engine/tensor/limits.h"

namespace flowstep::library {
namespace {

Output partOfComplex(Builder& b, std::string_view type, Output z, const Name& name) {
    const DType part = z.dtype() == DType::Complex64 ? DType::Float32 : DType::Float64;
    return b.op(type, {z}, {{"Tout", part}}, name);
}

/// A number in the library's own code takes the other side's dtype, while a program's keeps its
/// own.
Output divisionSide(Builder& b, const Operand& side, const Operand& other, const char* name) {
    const bool isOurs =
        side.literal() != nullptr && side.literal()->origin == Literal::Origin::Code;
    return b.tensorPreferring(side, isOurs ? other.tensorDType() : DType::Invalid, name);
}

} // namespace

Output saturateCast(Builder& b, const Operand& x, DType dtype, const Name& name) {
    const NameScope scope(b, name, "saturate_cast");
    Output value = b.tensor(x, DType::Invalid, "value");
    const Limits from = limitsOf(value.dtype());
    const Limits to = limitsOf(dtype);
    if (from.lowest < to.lowest)
        value = b.op("Maximum", {value, b.tensor(to.lowest, value.dtype(), "min")});
    if (from.highest > to.highest)
        value = b.op("Minimum", {value, b.tensor(to.highest, value.dtype(), "max")});
    return cast(b, value, dtype, scope.name());
}

Output trueDivide(Builder& b, const Operand& x, const Operand& y, const Name& name) {
    const NameScope scope(b, name, "truediv");
    Output top = divisionSide(b, x, y, "x");
    Output bottom = divisionSide(b, y, top, "y");
    if (top.dtype() != bottom.dtype() || (isUnsigned(top.dtype()) && byteWidth(top.dtype()) > 2))
        fail(ErrorCode::Type, "{} cannot be divided by {}. Types are never promoted; use tf.cast.",
             top.dtype(), bottom.dtype());
    if (isInteger(top.dtype())) {
        const DType floating = byteWidth(top.dtype()) <= 2 ? DType::Float32 : DType::Float64;
        top = cast(b, top, floating);
        bottom = cast(b, bottom, floating);
    }
    return b.op("RealDiv", {top, bottom}, {}, scope.name());
}

Output legacyDivide(Builder& b, const Operand& x, const Operand& y, const Name& name) {
    const NameScope scope(b, name, "div");
    const Output top = divisionSide(b, x, y, "x");
    const Output bottom = b.tensor(y, top.dtype(), "y");
    return b.op(isInteger(top.dtype()) ? "FloorDiv" : "RealDiv", {top, bottom}, {}, scope.name());
}

Output floorDivide(Builder& b, const Operand& x, const Operand& y, const Name& name) {
    return b.op("FloorDiv", {x, y}, {}, name.value_or("floordiv"));
}

Output logicalXor(Builder& b, const Operand& x, const Operand& y, const Name& name) {
    const Output either = b.op("LogicalOr", {x, y});
    const Output notBoth = b.op("LogicalNot", {b.op("LogicalAnd", {x, y})});
    return b.op("LogicalAnd", {either, notBoth}, {}, name.value_or("LogicalXor"));
}

Output abs(Builder& b, const Operand& x, const Name& name) {
    const NameScope scope(b, name, "Abs");
    const Output tensor = b.tensor(x, DType::Invalid, "x");
    return isComplex(tensor.dtype()) ? partOfComplex(b, "ComplexAbs", tensor, scope.name())
                                     : b.op("Abs", {tensor}, {}, scope.name());
}

Output round(Builder& b, const Operand& x, const Name& name) {
    const Output tensor = b.tensor(x, DType::Invalid, "x");
    return isInteger(tensor.dtype()) ? tensor : b.op("Round", {tensor}, {}, name);
}

Output logSigmoid(Builder& b, const Operand& x, const Name& name) {
    const NameScope scope(b, name, "LogSigmoid");
    const Output flipped = neg(b, b.tensor(x, DType::Invalid, "x"));
    return b.op("Neg", {b.op("Softplus", {flipped})}, {}, scope.name());
}

Output addN(Builder& b, const Operand& terms, const Name& name) {
    Outputs tensors;
    for (const Operand& term : terms.items())
        tensors.push_back(b.tensor(term));
    if (tensors.empty())
        fail(ErrorCode::Value, "add_n needs a list of at least one tensor.");
    if (tensors.size() > 1)
        return b.op("AddN", {tensors}, {}, name);
    return name ? b.op("Identity", {tensors[0]}, {}, name) : tensors[0];
}

Output polyval(Builder& b, const Operand& coefficients, const Operand& x, const Name& name) {
    const NameScope scope(b, name, "polyval");
    const Output at = b.tensor(x, DType::Invalid, "x");
    Outputs factors;
    for (const Operand& item : coefficients.items())
        factors.push_back(b.tensor(item, DType::Invalid, fmt::format("coeff_{}", factors.size())));
    if (factors.empty())
        return zerosLike(b, at, DType::Invalid, scope.name());
    Output value = factors[0];
    for (const Output factor : std::span(factors).subspan(1))
        value = add(b, factor, mul(b, value, at));
    return value;
}

Output verifyFinite(Builder& b, const Operand& x, const std::string& message, const Name& name) {
    const NameScope scope(b, name, "VerifyFinite");
    const Output tensor = b.tensor(x, DType::Invalid, "x");
    const ColocateWith beside(b, tensor.node);
    const Node& check = b.node("CheckNumerics", {tensor}, {{"message", message}});
    return withDependencies(b, {&check}, tensor);
}

Output complex(Builder& b, const Operand& real, const Operand& imag, const Name& name) {
    const Outputs parts{b.tensor(real, DType::Invalid, "real"),
                        b.tensor(imag, DType::Invalid, "imag")};
    const DType whole = parts[0].dtype() == DType::Float64 ? DType::Complex128 : DType::Complex64;
    return b.op("Complex", {parts[0], parts[1]}, {{"Tout", whole}}, name);
}

Output realPart(Builder& b, const Operand& x, const Name& name) {
    const NameScope scope(b, name, "Real");
    const Output z = b.tensor(x, DType::Invalid, "input");
    return isComplex(z.dtype()) ? partOfComplex(b, "Real", z, scope.name()) : z;
}

Output imagPart(Builder& b, const Operand& x, const Name& name) {
    const NameScope scope(b, name, "Imag");
    const Output z = b.tensor(x, DType::Invalid, "input");
    return isComplex(z.dtype()) ? partOfComplex(b, "Imag", z, scope.name()) : zerosLike(b, z);
}

Output angle(Builder& b, const Operand& x, const Name& name) {
    const NameScope scope(b, name, "Angle");
    const Output z = b.tensor(x, DType::Invalid, "input");
    return isComplex(z.dtype()) ? partOfComplex(b, "Angle", z, scope.name()) : zerosLike(b, z);
}

} // namespace flowstep::library
