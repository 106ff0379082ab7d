#include "engine/library/math/random.h"

#include "engine/graph/arithmetic.h"
#include "engine/library/array/generators.h"

#include <limits>

namespace flowstep::library {
namespace {

Output sizesTensor(Builder& b, const Operand& shape) {
    const Literal* literal = shape.literal();
    const bool isEmpty =
        literal != nullptr ? literal->value.size() == 0 : shape.isList() && shape.items().empty();
    return b.tensor(shape, isEmpty ? DType::Int32 : DType::Invalid, "shape");
}

Attrs drawAttrs(const Builder& b, Seed seed, DType dtype, std::string_view dtypeAttr = "dtype") {
    Attrs attrs = seedAttrs(b, seed);
    attrs.set(dtypeAttr, dtype);
    return attrs;
}

/// Shifts and scales the standard bell curve that an op of `type` draws from.
Output bellCurve(Builder& b, std::string_view type, const Operand& shape, const Operand& mean,
                 const Operand& stddev, DType dtype, Seed seed, const NameScope& scope) {
    const Output sizes = sizesTensor(b, shape);
    const Output shift = b.tensor(mean, dtype, "mean");
    const Output scale = b.tensor(stddev, dtype, "stddev");
    const Output standard = b.op(type, {sizes}, drawAttrs(b, seed, dtype));
    return b.op("Add", {mul(b, standard, scale), shift}, {}, scope.name());
}

double smallestNormal(DType dtype) {
    return dtype == DType::Float16   ? 0x1p-14
           : dtype == DType::Float32 ? std::numeric_limits<float>::min()
                                     : std::numeric_limits<double>::min();
}

} // namespace

Output randomUniform(Builder& b, const Operand& shape, const Operand& low, const Operand& high,
                     DType dtype, Seed seed, const Name& name) {
    if (!isFloating(dtype) && dtype != DType::Int32 && dtype != DType::Int64)
        fail(ErrorCode::Value, "Uniform numbers cannot be drawn as {}.", dtype);
    const NameScope scope(b, name, "random_uniform");
    const Output sizes = sizesTensor(b, shape);
    const Output from = b.tensor(low, dtype, "min");
    const Output to = b.tensor(high, dtype, "max");
    if (isInteger(dtype))
        return b.op("RandomUniformInt", {sizes, from, to}, seedAttrs(b, seed), scope.name());
    const Output unit = b.op("RandomUniform", {sizes}, drawAttrs(b, seed, dtype));
    return b.op("Add", {mul(b, unit, sub(b, to, from)), from}, {}, scope.name());
}

Output randomNormal(Builder& b, const Operand& shape, const Operand& mean, const Operand& stddev,
                    DType dtype, Seed seed, const Name& name) {
    const NameScope scope(b, name, "random_normal");
    return bellCurve(b, "RandomStandardNormal", shape, mean, stddev, dtype, seed, scope);
}

Output truncatedNormal(Builder& b, const Operand& shape, const Operand& mean, const Operand& stddev,
                       DType dtype, Seed seed, const Name& name) {
    const NameScope scope(b, name, "truncated_normal");
    return bellCurve(b, "TruncatedNormal", shape, mean, stddev, dtype, seed, scope);
}

Output randomGamma(Builder& b, const Operand& shape, const Operand& alpha, const Operand& beta,
                   DType dtype, Seed seed, const Name& name) {
    const NameScope scope(b, name, "random_gamma");
    const Output sizes = b.tensor(shape, DType::Int32, "shape");
    const Output concentration = b.tensor(alpha, dtype, "alpha");
    const Output rate = b.tensor(beta, dtype, "beta");
    const Output broadcast = add(b, concentration, zerosLike(b, rate));
    const Output standard = b.op("RandomGamma", {sizes, broadcast}, seedAttrs(b, seed));
    return b.op("Maximum", {smallestNormal(dtype), truediv(b, standard, rate)});
}

Output randomPoisson(Builder& b, const Operand& shape, const Operand& rate, DType dtype, Seed seed,
                     const Name& name) {
    const NameScope scope(b, name, "random_poisson");
    const Output sizes = b.tensor(shape, DType::Int32, "shape");
    return b.op("RandomPoissonV2", {sizes, rate}, drawAttrs(b, seed, dtype));
}

Output randomShuffle(Builder& b, const Operand& x, Seed seed, const Name& name) {
    return b.op("RandomShuffle", {x}, seedAttrs(b, seed), name);
}

Output multinomial(Builder& b, const Operand& logits, const Operand& count, DType dtype, Seed seed,
                   const Name& name) {
    const NameScope scope(b, name, "multinomial");
    const Output scores = b.tensor(logits, DType::Invalid, "logits");
    return b.op("Multinomial", {scores, count}, drawAttrs(b, seed, dtype, "output_dtype"));
}

} // namespace flowstep::library
