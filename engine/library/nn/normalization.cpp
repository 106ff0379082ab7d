#include "engine/library/nn/normalization.h"

#include "engine/library/nn/support.h"

#include <algorithm>

namespace flowstep::library {

Output l2Normalize(Builder& b, const Operand& x, const MaybeOperand& axes, const Operand& epsilon,
                   const Name& name) {
    const NameScope scope(b, name, "l2_normalize");
    const Output input = named(b, x, "x");
    const Output squares = reduceSum(b, b.op("Square", {input}), axes, true);
    return b.op("Mul", {input, b.op("Rsqrt", {b.op("Maximum", {squares, epsilon})})}, {},
                scope.name());
}

Outputs moments(Builder& b, const Operand& x, const MaybeOperand& axes, bool keepsDims,
                const Name& name) {
    if (!keepsDims && axes && axes->literal() == nullptr)
        fail(ErrorCode::Type, "Without keep_dims, the axes of moments must be plain integers.");
    const NameScope scope(b, name, "moments");
    const DType dtype = ownDType(x);
    const Operand input = dtype == DType::Float16 ? cast(b, x, DType::Float32) : x;
    const Output mean = reduceMean(b, input, axes, true, "mean");
    const Output squares = b.op("SquaredDifference", {input, b.op("StopGradient", {mean})});
    Outputs both{mean, reduceMean(b, squares, axes, true, "variance")};
    if (!keepsDims)
        for (Output& moment : both)
            moment = squeeze(b, moment, axes ? axes->literal()->value.toInts() : Ints());
    return {cast(b, both[0], dtype), cast(b, both[1], dtype)};
}

Output batchNormalization(Builder& b, const Operand& x, const Operand& mean,
                          const Operand& variance, const MaybeOperand& offset,
                          const MaybeOperand& scale, const Operand& epsilon, const Name& name) {
    const NameScope scope(b, name, "batchnorm");
    const auto plainEpsilon = plainNumber(epsilon);
    Output factor = b.op("Rsqrt", {variance.literal() != nullptr && plainEpsilon
                                       ? computed(*variance.literal(), 1, *plainEpsilon)
                                       : add(b, leftOperand(b, variance), epsilon)});
    if (scale)
        factor = mul(b, factor, *scale);
    // The statistics may be more precise than `x`.
    const DType dtype = ownDType(x);
    const Output narrowFactor = cast(b, factor, dtype);
    const Output scaled = mul(b, leftOperand(b, x), narrowFactor);
    Output shift;
    if (offset) {
        shift = mul(b, leftOperand(b, mean), factor);
        shift = sub(b, leftOperand(b, *offset), shift);
    } else {
        shift = mul(b,
                    mean.literal() != nullptr ? leftOperand(b, computed(*mean.literal(), -1, 0))
                                              : neg(b, b.tensor(mean)),
                    factor);
    }
    return add(b, scaled, cast(b, shift, dtype));
}

Outputs fusedBatchNorm(Builder& b, const Operand& x, const Operand& scale, const Operand& offset,
                       const Operands& statistics, double epsilon, bool hasChannelsFirst,
                       const Name& name) {
    constexpr double minEpsilon = 1.001e-5;
    Operands inputs{named(b, x, "input"), named(b, scale, "scale"), named(b, offset, "offset")};
    for (std::size_t index = 0; index < 2; ++index)
        inputs.push_back(statistics.empty() ? b.constant(Tensor(DType::Float32, {0}))
                                            : statistics.at(index));
    const bool isHalf = inputs[0].tensorDType() == DType::Float16;
    const Node& node = b.node(isHalf ? "FusedBatchNormV2" : "FusedBatchNorm", inputs,
                              {{"epsilon", std::max(epsilon, minEpsilon)},
                               {"data_format", hasChannelsFirst ? "NCHW" : "NHWC"},
                               {"is_training", statistics.empty()}},
                              name);
    return {node.output(0), node.output(1), node.output(2)};
}

} // namespace flowstep::library
