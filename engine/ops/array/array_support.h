#pragma once

#include "engine/ops/array/array_ops.h"
#include "engine/ops/array/strided_view.h"
#include "engine/ops/core/variable_support.h"
#include "engine/ops/math/gradient_support.h"
#include "engine/ops/op_support.h"

// What the families of array ops share.
namespace flowstep::array {

// Arithmetic on sizes that may be unknown. It fails rather than overflow.
std::int64_t sumOf(std::int64_t a, std::int64_t b);
std::int64_t productOf(std::int64_t a, std::int64_t b);
/// Fails if there is a remainder.
std::int64_t quotientOf(std::int64_t size, std::int64_t divisor);

PartialShape withSize(const PartialShape& shape, int axis, std::int64_t size);
PartialShape withNewAxis(const PartialShape& shape, std::int64_t axis, std::int64_t size);
PartialShape withoutAxis(const PartialShape& shape, int axis);
/// The same rank, if that is known, and no sizes.
PartialShape rankOnly(const PartialShape& shape);

/// The value of an input that holds one integer, if it is known.
std::optional<std::int64_t> scalarInput(const ShapeContext& c, int index);
/// The shape that an input spells out, in which no size may be negative.
PartialShape shapeInput(const ShapeContext& c, int index);
/// The shape of input 0, or of the variable if that input is a handle.
PartialShape variableShape(const ShapeContext& c);
/// The row-major position in `limits` of each tuple along the last axis of `indices`. Fails on a
/// tuple that points outside.
Ints flatIndices(const Tensor& indices, const Shape& limits);
/// The shape of what the tuples along the last axis of `indices` select from `whole`.
PartialShape selectedShape(const PartialShape& whole, const PartialShape& indices);

enum class Combine : std::uint8_t { Replace, Add, Subtract, Multiply, Divide, Minimum, Maximum };

/// Cuts `updates` into one row per entry of `rows`, and combines each with that row of `target`.
/// The caller has checked that those rows exist.
void combineRows(Combine how, Tensor& target, const Ints& rows, const Tensor& updates);

// Pieces of gradient rules.
Outputs allUpstream(const GradientContext& c);
/// The shape of x, or of the variable if x is a handle.
Output sizesOf(const GradientContext& c, Output x, DType dtype = DType::Int32);

/// An op that differs from another only in its name and in how it takes its arguments.
constexpr OpDef respelled(OpDef op, std::string_view type, std::string_view signature,
                          std::string_view attributes) {
    op.type = type;
    op.signature = signature;
    op.attributes = attributes;
    return op;
}

} // namespace flowstep::array
