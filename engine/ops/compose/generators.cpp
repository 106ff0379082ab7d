#include "engine/ops/compose/generators.h"

#include "engine/graph/arithmetic.h"
#include "engine/graph/graph.h"
#include "engine/ops/compose/layout.h"
#include "engine/ops/compose/math.h"

#include <algorithm>
#include <array>

namespace flowstep::compose {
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
    return b.filledConstant(element, shape, name);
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
        if (literal->value.rank() == 0 && isFloating(literal->value.dtype()) &&
            literal->value.toDouble() != double(literal->value.toInt()))
            fail(ErrorCode::Type, "A size must be a whole number.");
        return filledToLiteralShape(b, literal->value, element, name);
    }
    if (!shape.output())
        askWhetherSmall(b, shape.isList() ? shape.items() : Operands{shape});
    Output sizes = shape.output() ? shape.output() : b.tensor(shape, DType::Int32);
    if (sizes.shape().rank() < 1)
        sizes = b.op("Reshape", {sizes, Ints{-1}});
    return b.op("Fill", {sizes, b.constant(element)}, {}, name);
}

Output buildShape(Builder& b, Output x, bool optimize) {
    return optimize ? shapeOf(b, x) : b.op("Shape", {x});
}

DType widestOf(const Outputs& tensors) {
    constexpr std::array order{DType::Int32, DType::Int64, DType::Float32, DType::Float64};
    const auto* widest = order.begin();
    for (const Output tensor : tensors) {
        const auto* found = std::ranges::find(order, tensor.dtype());
        if (found == order.end())
            fail(ErrorCode::Type, "A range cannot count in {}.", tensor.dtype());
        widest = std::max(widest, found);
    }
    return *widest;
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
        return zeros(b, buildShape(b, tensor, optimize), dtype, scope.name());
    return b.op("ZerosLike", {tensor}, {}, scope.name());
}

Output onesLike(Builder& b, const Operand& x, DType dtype, const Name& name, bool optimize) {
    const NameScope scope(b, name, "ones_like");
    const Output tensor = b.tensor(x, DType::Invalid, "tensor");
    const Output result = ones(b, buildShape(b, tensor, optimize),
                               dtype == DType::Invalid ? tensor.dtype() : dtype, scope.name());
    b.graph().refineShape(result, tensor.shape());
    return result;
}

Output shapeOf(Builder& b, const Operand& x, DType dtype, const Name& name) {
    const NameScope scope(b, name, "Shape");
    const Output tensor = b.tensor(x);
    if (tensor.shape().isFullyKnown())
        return b.constant(Tensor::fromInts(tensor.shape().dims(), dtype), scope.name());
    return b.op("Shape", {x}, {{"out_type", dtype}}, scope.name());
}

Output sizeOf(Builder& b, const Operand& x, DType dtype, const Name& name) {
    const NameScope scope(b, name, "Size");
    const Output tensor = b.tensor(x);
    const PartialShape& shape = tensor.shape();
    const bool isEmpty = shape.hasRank() && std::ranges::count(shape.dims(), 0) > 0;
    if (const std::int64_t count = isEmpty ? 0 : shape.elementCount(); count != unknownSize)
        return b.constant(Tensor::scalar(count).cast(dtype), scope.name());
    return b.op("Size", {x}, {{"out_type", dtype}}, scope.name());
}

Output rankOf(Builder& b, const Operand& x, const Name& name) {
    const NameScope scope(b, name, "Rank");
    const Output tensor = b.tensor(x);
    if (tensor.shape().hasRank())
        return b.constant(Tensor::scalar(tensor.shape().rank()), scope.name());
    return b.op("Rank", {x}, {}, scope.name());
}

Output range(Builder& b, const Operand& start, const Operand& limit, const Operand& delta,
             DType dtype, const Name& name) {
    const NameScope scope(b, name, "range");
    Outputs bounds{b.tensor(start, dtype, "start"), b.tensor(limit, dtype, "limit"),
                   b.tensor(delta, dtype, "delta")};
    const DType widest = widestOf(bounds);
    for (Output& bound : bounds)
        bound = cast(b, bound, widest);
    return b.op("Range", {bounds[0], bounds[1], bounds[2]}, {}, scope.name());
}

Output eye(Builder& b, const Operand& rows, const std::optional<Operand>& columns,
           const std::optional<Operand>& batchShape, DType dtype, const Name& name) {
    const NameScope scope(b, name, "eye");
    const Operand width = columns.value_or(rows);
    const bool knowsSides = rows.literal() != nullptr && width.literal() != nullptr;
    const auto sizeIn = [](const Operand& side) { return side.literal()->value.toInt(); };
    const bool isSquare = knowsSides ? sizeIn(rows) == sizeIn(width) : !columns;
    const Operand shorter = knowsSides ? Operand(std::min(sizeIn(rows), sizeIn(width)))
                                       : b.op("Minimum", {rows, width});
    Operand batch = batchShape.value_or(Ints());
    if (!knowsSides || batch.output())
        batch = b.tensor(batch, DType::Int32, "shape");
    const auto inBatch = [&](const Operands& sizes) -> Operand {
        if (batch.output())
            return concat(b, Operand::list({batch, vectorOf(sizes)}), 0);
        Operands all = batch.items();
        all.insert(all.end(), sizes.begin(), sizes.end());
        return vectorOf(all);
    };
    const Operand diagonalsShape = inBatch({shorter});
    if (isSquare)
        return b.op("MatrixDiag", {ones(b, diagonalsShape, dtype)});
    const Operand shape = inBatch({rows, width});
    const Output diagonals = ones(b, diagonalsShape, dtype);
    return b.op("MatrixSetDiag", {zeros(b, shape, dtype), diagonals});
}

} // namespace flowstep::compose
