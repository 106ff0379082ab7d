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

Outputs moments(Builder& b, const Operand& x, const Ints& axes, bool keepsDims, const Name& name) {
    const NameScope scope(b, name, "moments");
    const Output input = b.tensor(x);
    const Output mean = reduceMean(b, input, axes, true, "mean");
    const Output squares = b.op("SquaredDifference", {input, b.op("StopGradient", {mean})});
    const Output variance = reduceMean(b, squares, axes, true, "variance");
    if (keepsDims)
        return {mean, variance};
    return {squeeze(b, mean, axes), squeeze(b, variance, axes)};
}

Output batchNormalization(Builder& b, const Operand& x, const Operand& mean,
                          const Operand& variance, const MaybeOperand& offset,
                          const MaybeOperand& scale, const Operand& epsilon, const Name& name) {
    const NameScope scope(b, name, "batchnorm");
    const Operand spread = variance.literal() ? b.tensor(variance, x.tensorDType()) : variance;
    Output factor = b.op("Rsqrt", {add(b, spread, epsilon)});
    if (scale)
        factor = mul(b, factor, *scale);
    const auto like = [&](const Operand& operand) { return b.tensor(operand, factor.dtype()); };
    const Output scaled = mul(b, like(x), factor);
    if (!offset)
        return add(b, scaled, mul(b, neg(b, like(mean)), factor));
    const Output shift = mul(b, like(mean), factor);
    return add(b, scaled, sub(b, like(*offset), shift));
}

Outputs fusedBatchNorm(Builder& b, const Operand& x, const Operand& scale, const Operand& offset,
                       const Operands& statistics, double epsilon, bool hasChannelsFirst,
                       const Name& name) {
    constexpr double minEpsilon = 1.001e-5;
    Operands inputs{named(b, x, "input"), named(b, scale, "scale"), named(b, offset, "offset")};
    for (std::size_t index = 0; index < 2; ++index)
        inputs.push_back(statistics.empty() ? b.constant(Tensor(inputs[1].tensorDType(), {0}))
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
