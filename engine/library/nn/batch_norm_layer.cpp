#include "engine/library/nn/batch_norm_layer.h"

#include "engine/library/core/variables.h"
#include "engine/library/nn/layers.h"
#include "engine/library/nn/normalization.h"
#include "engine/library/nn/support.h"

#include <algorithm>

namespace flowstep::library {
namespace {

Output moveTowards(Builder& b, const Variable& average, Output value, const Operand& momentum) {
    const NameScope scope(b, "AssignMovingAvg");
    const auto number = plainNumber(momentum);
    const Output rate = number ? b.tensor(1 - *number, average.dtype(), "decay")
                               : cast(b, sub(b, 1.0, momentum), average.dtype());
    return b.tensor(
        assignSub(b, average, mul(b, sub(b, average, value), rate), scope.name()).value);
}

Outputs moveBoth(Builder& b, const BatchNorm& layer, const Outputs& statistics,
                 const Operand& momentum) {
    return {moveTowards(b, layer.movingMean, statistics[0], momentum),
            moveTowards(b, layer.movingVariance, statistics[1], momentum)};
}

Outputs movingStatistics(Builder& b, const BatchNorm& layer) {
    return {b.tensor(layer.movingMean), b.tensor(layer.movingVariance)};
}

/// The result, mean and variance.
Outputs fused(Builder& b, const BatchNorm& layer, Output x, const Operand& isTraining) {
    const auto normalize = [&](const Operands& statistics) {
        return fusedBatchNorm(b, x, layer.scale.value(), layer.offset.value(), statistics,
                              layer.epsilon, layer.axes.at(0) == 1);
    };
    return byPhase(
        b, isTraining, [&] { return normalize({}); },
        [&] {
            return normalize({layer.movingMean, layer.movingVariance});
        });
}

Outputs fusedLayer(Builder& b, const BatchNorm& layer, Output x, const Operand& isTraining) {
    const Outputs parts = fused(b, layer, x, isTraining);
    const auto phase = knownPhase(isTraining);
    const auto given = [&] { return Outputs{b.tensor(layer.momentum, DType::Float32)}; };
    // Outside training a momentum of 1 makes the updates change nothing.
    const Output momentum =
        (phase ? given()
               : byPhase(b, isTraining, given, [&] { return Outputs{b.tensor(1.0)}; }))[0];
    if (phase == false)
        return {parts[0]};
    const Outputs updates = moveBoth(b, layer, {parts[1], parts[2]}, momentum);
    return {parts[0], updates[0], updates[1]};
}

Outputs batchStatistics(Builder& b, const BatchNorm& layer, Output x) {
    Ints others;
    for (int axis = 0; axis < x.shape().rank(); ++axis)
        if (std::ranges::find(layer.axes, axis) == layer.axes.end())
            others.push_back(axis);
    return moments(b, x, others, layer.axes.size() > 1);
}

/// Lines a vector up with its axis of `x`, unless broadcasting does that.
MaybeOperand alongAxis(Builder& b, const BatchNorm& layer, Output x, const MaybeOperand& vector) {
    if (!vector || layer.axes.size() > 1 || layer.axes.at(0) == x.shape().rank() - 1)
        return vector;
    Ints shape(x.shape().rank(), 1);
    shape.at(layer.axes[0]) = layer.movingMean.shape().dim(0);
    return reshape(b, *vector, shape);
}

Output normalizeBy(Builder& b, const BatchNorm& layer, Output x, const Outputs& statistics) {
    const Operands aligned{*alongAxis(b, layer, x, statistics[0]),
                           *alongAxis(b, layer, x, statistics[1])};
    return batchNormalization(b, x, aligned[0], aligned[1], layer.offset, layer.scale,
                              layer.epsilon);
}

BatchNorm withAlignedWeights(Builder& b, BatchNorm layer, Output x) {
    layer.scale = alongAxis(b, layer, x, layer.scale);
    layer.offset = alongAxis(b, layer, x, layer.offset);
    return layer;
}

} // namespace

Outputs batchNormLayer(Builder& b, const BatchNorm& given, Output x, const Operand& isTraining) {
    if (given.isFused)
        return fusedLayer(b, given, x, isTraining);
    const BatchNorm layer = withAlignedWeights(b, given, x);
    if (knownPhase(isTraining) == false)
        return {normalizeBy(b, layer, x, movingStatistics(b, layer))};

    const auto inTrainingElse = [&](const Variable& average, const std::function<Output()>& value) {
        return byPhase(
            b, isTraining, [&] { return Outputs{value()}; },
            [&] { return Outputs{b.tensor(average)}; })[0];
    };
    const Outputs batch = batchStatistics(b, layer, x);
    const Outputs used{inTrainingElse(layer.movingMean, [&] { return batch[0]; }),
                       inTrainingElse(layer.movingVariance, [&] { return batch[1]; })};
    const auto update = [&](const Variable& average, Output value) {
        return inTrainingElse(average,
                              [&] { return moveTowards(b, average, value, layer.momentum); });
    };
    const Outputs updates{update(layer.movingMean, used[0]), update(layer.movingVariance, used[1])};
    return {normalizeBy(b, layer, x, used), updates[0], updates[1]};
}

Outputs contribBatchNorm(Builder& b, const BatchNorm& given, Output x, const Operand& isTraining,
                         bool updatesAtOnce) {
    const BatchNorm layer = given.isFused ? given : withAlignedWeights(b, given, x);
    const auto moving = [&] { return movingStatistics(b, layer); };
    if (knownPhase(isTraining) == false)
        return {layer.isFused ? fused(b, layer, x, isTraining)[0]
                              : normalizeBy(b, layer, x, moving())};

    const Outputs parts =
        layer.isFused ? fused(b, layer, x, isTraining) : batchStatistics(b, layer, x);
    const Outputs batch(parts.end() - 2, parts.end());
    const auto update = [&] { return moveBoth(b, layer, batch, layer.momentum); };
    const Outputs updates = updatesAtOnce ? Outputs() : byPhase(b, isTraining, update, moving);
    const auto afterUpdates = [&](Outputs tensors) {
        if (!updatesAtOnce)
            return tensors;
        const Outputs writes = update();
        const ControlDependencies after(b, {writes[0].node, writes[1].node});
        for (Output& tensor : tensors)
            tensor = identity(b, tensor);
        return tensors;
    };
    Outputs results{parts[0]};
    if (!layer.isFused)
        results = {normalizeBy(b, layer, x,
                               byPhase(
                                   b, isTraining, [&] { return afterUpdates(batch); }, moving))};
    else if (updatesAtOnce)
        results = byPhase(
            b, isTraining, [&] { return afterUpdates(results); }, [&] { return results; });
    results.insert(results.end(), updates.begin(), updates.end());
    return results;
}

} // namespace flowstep::library
