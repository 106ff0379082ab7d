#include "engine/library/array/generators.h"

#include "engine/graph/arithmetic.h"

namespace flowstep::library {
namespace {

/// Larger tensors are made by a Fill op, which keeps the graph small.
constexpr std::int64_t maxConstantElements = 999;

Output filledToLiteralShape(Builder& b, const Tensor& sizes, const Tensor& element,
                            const Name& name) {
    const Ints dims = sizes.toInts();
    for (const std::int64_t size : dims)
        if (size < 0)
            fail(ErrorCode::Value, "A shape cannot have the negative size {}.", size);
    const Shape shape(dims);
    if (shape.elementCount() > maxConstantElements || sizes.rank() == 0) {
        const Output asTensor = b.tensor(dims, DType::Invalid, "shape_as_tensor");
        return b.op("Fill", {asTensor, b.constant(element)}, {}, name);
    }
    Tensor value(element.dtype(), shape);
    fillElements(element, 0, value, 0, value.size());
    return b.constant(std::move(value), name);
}

/// TensorFlow asks whether even a list with tensors in it is small, which leaves unused nodes. They
/// count towards the seeds of later random ops.
void askWhetherSmall(Builder& b, const Operands& sizes) {
    std::optional<Operand> product;
    for (const Operand& size : sizes) {
        if (!product)
            product = size;
        else if (product->literal() != nullptr && size.literal() != nullptr)
            product = product->literal()->value.toInt() * size.literal()->value.toInt();
        else
            product = mul(b, *product, size);
    }
    if (product && product->literal() == nullptr)
        b.op("Less", {*product, maxConstantElements + 1});
}

Output filled(Builder& b, const Operand& shape, const Tensor& element, const Name& name) {
    if (const Literal* literal = shape.literal()) {
        if (literal->value.rank() > 1 || literal->value.dtype() == DType::String)
            fail(ErrorCode::Value, "A shape must be a list of integers.");
        return filledToLiteralShape(b, literal->value, element, name);
    }
    if (shape.isList())
        askWhetherSmall(b, shape.items());
    Output sizes = b.tensorPreferring(shape, DType::Int32);
    if (sizes.shape().rank() < 1)
        sizes = b.op("Reshape", {sizes, Ints{-1}});
    return b.op("Fill", {sizes, b.constant(element)}, {}, name);
}

Output shapeOp(Builder& b, Output x, bool optimize) {
    return optimize ? shapeOf(b, x) : b.op("Shape", {x});
}

} // namespace

Output zeros(Builder& b, const Operand& shape, DType dtype, const Name& name) {
    const NameScope scope(b, name, "zeros");
    return filled(b, shape, Tensor::zeros(dtype, {}), scope.name());
}

Output ones(Builder& b, const Operand& shape, DType dtype, const Name& name) {
    const NameScope scope(b, name, "ones");
    return filled(b, shape, Literal{Tensor::scalar(1)}.as(dtype), scope.name());
}

Output zerosLike(Builder& b, const Operand& x, DType dtype, const Name& name, bool optimize) {
    const NameScope scope(b, name, "zeros_like");
    const Output tensor = b.tensor(x, DType::Invalid, "tensor");
    if (dtype == DType::Invalid)
        dtype = tensor.dtype();
    if (optimize && tensor.shape().isFullyKnown() && !isHandle(dtype))
        return zeros(b, tensor.shape().dims(), dtype, scope.name());
    if (dtype != tensor.dtype())
        return zeros(b, shapeOp(b, tensor, optimize), dtype, scope.name());
    return b.op("ZerosLike", {tensor}, {}, scope.name());
}

Output onesLike(Builder& b, const Operand& x, DType dtype, const Name& name, bool optimize) {
    const NameScope scope(b, name, "ones_like");
    const Output tensor = b.tensor(x, DType::Invalid, "tensor");
    return ones(b, shapeOp(b, tensor, optimize), dtype == DType::Invalid ? tensor.dtype() : dtype,
                scope.name());
}

Output shapeOf(Builder& b, const Operand& x, DType dtype, const Name& name) {
    const NameScope scope(b, name, "Shape");
    const Output tensor = b.tensor(x);
    if (tensor.shape().isFullyKnown())
        return b.constant(Tensor::fromInts(tensor.shape().dims(), dtype), scope.name());
    return b.op("Shape", {tensor}, {{"out_type", dtype}}, scope.name());
}

Output sizeOf(Builder& b, const Operand& x, DType dtype, const Name& name) {
    const NameScope scope(b, name, "Size");
    const Output tensor = b.tensor(x);
    if (tensor.shape().isFullyKnown())
        return b.constant(Tensor::scalar(tensor.shape().elementCount()).cast(dtype), scope.name());
    return b.op("Size", {tensor}, {{"out_type", dtype}}, scope.name());
}

Output rankOf(Builder& b, const Operand& x, const Name& name) {
    const NameScope scope(b, name, "Rank");
    const Output tensor = b.tensor(x);
    if (tensor.shape().hasRank())
        return b.constant(Tensor::scalar(tensor.shape().rank()), scope.name());
    return b.op("Rank", {tensor}, {}, scope.name());
}

} // namespace flowstep::library
