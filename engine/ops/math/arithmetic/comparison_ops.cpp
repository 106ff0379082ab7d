#include "engine/ops/math/elementwise.h"
#include "engine/ops/math/math_ops.h"

#include <algorithm>

namespace flowstep {
namespace {

using EquatableTypes =
    TypeList<float, double, std::int32_t, std::int64_t, Complex64, Complex128, bool, std::string>;
using BoolType = TypeList<bool>;

constexpr std::string_view comparisonSignature = "x: T, y: T -> z: bool";

/// To the `==` of TensorFlow 2, tensors whose shapes do not fit are simply not equal.
bool areUnlike(const Node& node, const PartialShape& x, const PartialShape& y) {
    const bool* mustFit = std::get_if<bool>(node.attrs.find("incompatible_shape_error"));
    if (mustFit == nullptr || *mustFit)
        return false;
    try {
        broadcastShapes(x, y);
        return false;
    } catch (const Error&) {
        return true;
    }
}

Shapes equalityShape(const ShapeContext& c) {
    return areUnlike(c.node(), c.input(0), c.input(1)) ? Shapes{PartialShape::scalar()}
                                                       : broadcastShapeOfInputs(c);
}

template <class Function>
void compareForEquality(KernelContext& k) {
    if (areUnlike(k.node(), k.input(0).shape(), k.input(1).shape()))
        k.setOutput(0, Tensor::scalar(Function()(0, 1)));
    else
        zipping(EquatableTypes{}, Function())(k);
}

template <class Function>
constexpr OpDef equalityOp(std::string_view type, std::string_view explanation, Function) {
    OpDef op = binaryOp(type, explanation,
                        "T: {floating, index, complex, int8, int16, uint8, bool, string}",
                        compareForEquality<Function>, noGradient, comparisonSignature);
    op.shape = equalityShape;
    return op;
}

/// The upper half of uint64 would count as negative in the type that it is otherwise computed in.
template <class Function>
void compareByOrder(KernelContext& k) {
    if (k.input(0).dtype() == DType::UInt64)
        k.setOutput(0, zipElements<std::uint64_t, Function>(k.input(0), k.input(1)));
    else
        zipping(RealTypes{}, Function())(k);
}

template <class Function>
constexpr OpDef orderOp(std::string_view type, std::string_view explanation, Function) {
    return binaryOp(type, explanation, "T: {real}", compareByOrder<Function>, noGradient,
                    comparisonSignature);
}

template <class Function>
constexpr OpDef logicOp(std::string_view type, std::string_view explanation, Function function) {
    return binaryOp(type, explanation, "", zipping(BoolType{}, function), noGradient,
                    "x: bool, y: bool -> z: bool");
}

constexpr OpDef bitwiseOp(std::string_view type, std::string_view explanation, Kernel kernel) {
    return binaryOp(type, explanation, "T: {integer}", kernel, noGradient);
}

void approximateEqual(KernelContext& k) {
    k.inferShapes();
    const Tensor gaps = zipElements<Complex128>(k.input(0).cast(DType::Complex128),
                                                k.input(1).cast(DType::Complex128),
                                                [](auto x, auto y) { return std::abs(x - y); });
    const double tolerance = k.attr<double>("tolerance");
    k.setOutput(0, mapElements<double>(gaps, [=](double gap) { return gap < tolerance; }));
}

/// A count is held below the width of the op's own dtype, not that of the wider one computed in.
template <class Shift>
constexpr Kernel shifting(Shift) {
    return [](KernelContext& k) {
        const DType dtype = k.outputDType(0);
        const std::int64_t most = byteWidth(dtype) * 8 - 1;
        const Tensor counts =
            mapElements<std::int64_t>(k.input(1).cast(DType::Int64), [=](std::int64_t count) {
                return count < 0 && isUnsigned(dtype) ? most
                                                      : std::clamp<std::int64_t>(count, 0, most);
            });
        const DType wide = isUnsigned(dtype) ? DType::UInt64 : DType::Int64;
        dispatch(TypeList<std::int64_t, std::uint64_t>{}, wide, [&]<class T>() {
            setNarrowedOutput(k, zipElements<T, Shift>(k.input(0).cast(wide), counts.cast(wide)));
        });
    };
}

constexpr OpDef comparisonOps[] = {
    equalityOp("Equal", "Tells where x and y are equal.", std::equal_to<>()),
    equalityOp("NotEqual", "Tells where x and y differ.", std::not_equal_to<>()),
    orderOp("Less", "Tells where x is less than y.", std::less<>()),
    orderOp("LessEqual", "Tells where x is at most y.", std::less_equal<>()),
    orderOp("Greater", "Tells where x is greater than y.", std::greater<>()),
    orderOp("GreaterEqual", "Tells where x is at least y.", std::greater_equal<>()),
    {.type = "ApproximateEqual",
     .explanation = "Tells where x and y differ by less than a tolerance.",
     .signature = comparisonSignature,
     .attributes = "T: {number}; tolerance: float = 0.00001",
     .shape = [](const ShapeContext& c) { return Shapes{c.input(0).merged(c.input(1))}; },
     .kernel = approximateEqual,
     .gradient = noGradient},
    logicOp("LogicalAnd", "Tells where both x and y are true.", std::logical_and<>()),
    logicOp("LogicalOr", "Tells where at least one of x and y is true.", std::logical_or<>()),
    unaryOp("LogicalNot", "Turns true into false, and false into true.", "",
            mapping(BoolType{}, std::logical_not<>()), noGradient, "x: bool -> y: bool"),
    bitwiseOp("BitwiseAnd", "Keeps the bits that are set in both x and y.",
              zipping(IndexTypes{}, std::bit_and<>())),
    bitwiseOp("BitwiseOr", "Keeps the bits that are set in x or y.",
              zipping(IndexTypes{}, std::bit_or<>())),
    bitwiseOp("BitwiseXor", "Keeps the bits that are set in just one of x and y.",
              zipping(IndexTypes{}, std::bit_xor<>())),
    bitwiseOp("LeftShift", "Moves the bits of x up by y places.",
              shifting([](auto x, auto count) { return x << count; })),
    bitwiseOp("RightShift", "Moves the bits of x down by y places.",
              shifting([](auto x, auto count) { return x >> count; })),
    unaryOp("Invert", "Flips every bit of each element.", "T: {integer}",
            mapping(IndexTypes{}, std::bit_not<>()), noGradient),
};

} // namespace

void addComparisonOps(OpRegistry& registry) {
    for (const OpDef& op : comparisonOps)
        registry.add(op);
}

} // namespace flowstep
