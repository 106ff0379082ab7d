#include "engine/library/nn/layers.h"

#include "engine/graph/constant_value.h"
#include "engine/library/flow/cond.h"
#include "engine/library/math/products.h"
#include "engine/library/nn/activations.h"
#include "engine/library/nn/normalization.h"
#include "engine/library/nn/support.h"

#include <numeric>

namespace flowstep::library {

Output denseProduct(Builder& b, Output x, const Operand& kernel) {
    const int rank = x.shape().rank();
    if (rank <= 2)
        return b.op("MatMul", {x, kernel});
    return tensordot(b, x, kernel, Ints{rank - 1}, Ints{0});
}

Output convolutionLayer(Builder& b, Output x, const Variable& kernel, const Sliding& sliding) {
    return (kernel.shape().rank() == 3 ? conv1d : conv2d)(b, x, kernel, sliding, {});
}

Output transposedConvolutionLayer(Builder& b, Output x, const Variable& kernel,
                                  const Sliding& sliding) {
    const int firstAxis = sliding.hasChannelsFirst ? 2 : 1;
    const Output shape = shapeOf(b, x);
    Operands sizes{itemOf(b, shape, 0)};
    const Outputs spatial{itemOf(b, shape, firstAxis), itemOf(b, shape, firstAxis + 1)};
    Dims known{x.shape().dim(0)};
    for (int axis = 0; axis < 2; ++axis) {
        const std::int64_t stride = sliding.strides.at(axis);
        const bool isValid = sliding.padding == "VALID";
        const std::int64_t rim =
            isValid ? std::max<std::int64_t>(kernel.shape().dim(axis) - stride, 0) : 0;
        const Output stretched = mul(b, spatial[axis], stride);
        sizes.emplace_back(isValid ? add(b, stretched, rim) : stretched);
        const std::int64_t size = x.shape().dim(firstAxis + axis);
        known.push_back(size == unknownSize ? unknownSize : size * stride + rim);
    }
    const int channelAxis = sliding.hasChannelsFirst ? 1 : 3;
    sizes.insert(sizes.begin() + channelAxis, kernel.shape().dim(2));
    known.insert(known.begin() + channelAxis, kernel.shape().dim(2));
    const Output outputShape = stack(b, Operand::list(sizes));
    itemOf(b, outputShape, 0);
    const Output result = conv2dTranspose(b, x, kernel, outputShape, sliding);
    b.graph().refineShape(result, known);
    return result;
}

Output flatten(Builder& b, Output x, bool hasChannelsFirst) {
    const PartialShape shape = x.shape();
    if (hasChannelsFirst && shape.rank() > 1) {
        Ints order(shape.rank());
        std::iota(order.begin() + 1, order.end() - 1, 2);
        order.back() = 1;
        x = transpose(b, x, order);
    }
    const Output result =
        reshape(b, x,
                shape.dim(0) == unknownSize ? Operand::list({sizeAlong(b, x, 0), -1})
                                            : Operand(Ints{shape.dim(0), -1}));
    b.graph().refineShape(result, {shape.dim(0), shape.from(1).elementCount()});
    return result;
}

Output dropoutLayer(Builder& b, Output x, const Operand& rate, const Operand& isTraining,
                    const MaybeOperand& noiseShape, Seed seed) {
    return byPhase(
        b, isTraining, [&] { return Outputs{dropout(b, x, rate, noiseShape, seed)}; },
        [&] { return Outputs{identity(b, x)}; })[0];
}

Output layerNormalization(Builder& b, Output x, const Ints& axes, const MaybeOperand& offset,
                          const MaybeOperand& scale, double epsilon) {
    const Outputs statistics = moments(b, x, axes, true);
    return batchNormalization(b, x, statistics[0], statistics[1], offset, scale, epsilon);
}

std::optional<bool> knownPhase(const Operand& isTraining) {
    if (const auto number = plainNumber(isTraining))
        return *number != 0;
    const auto value = isTraining.output() ? constantValue(isTraining.output()) : std::nullopt;
    return value ? std::optional(value->toDouble() != 0) : std::nullopt;
}

Outputs byPhase(Builder& b, const Operand& isTraining, const std::function<Outputs()>& training,
                const std::function<Outputs()>& inference) {
    if (const auto known = knownPhase(isTraining))
        return *known ? training() : inference();
    return cond(b, isTraining, training, inference);
}

} // namespace flowstep::library
