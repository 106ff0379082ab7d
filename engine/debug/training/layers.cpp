#include "engine/debug/training/training_plan.h"

#include "engine/graph/constant_value.h"

#include <algorithm>
#include <unordered_map>

namespace flowstep::checks {
namespace {

bool isActivation(const Node& op) {
    // A ReLU may be written as tf.maximum(x, 0).
    const auto floor = op.type() == "Maximum" ? constantValue(op.inputs[1]) : std::nullopt;
    return hasType(op, {"Relu", "Relu6", "Sigmoid", "Tanh"}) ||
           (floor && floor->size() == 1 && floor->toDouble() == 0);
}

bool addsBias(const Node& op) {
    return hasType(op, {"Add", "AddV2", "BiasAdd"}) &&
           std::ranges::any_of(op.inputs, [](Output input) { return variableBehind(input); });
}

/// Whether the op may lie between a layer's product and its activation.
bool isWithinLayer(const Node& op) {
    return op.role() == OpRole::Alias || op.role() == OpRole::Switch ||
           op.role() == OpRole::Merge || op.type().starts_with("FusedBatchNorm") ||
           hasType(op, {"Add", "AddV2", "BiasAdd", "Mul", "MaxPool", "Reshape", "Squeeze"});
}

/// From the op to the nearest activation. Without one, the op and the addition of its bias.
Nodes opsOfLayer(const Node& op, const OrderedNodes& forward, bool isHidden) {
    constexpr std::size_t mostTried = 32;
    std::vector<Nodes> ways{{&op}};
    for (std::size_t tried = 0; tried < std::min(ways.size(), mostTried); ++tried) {
        const Nodes way = ways[tried];
        for (const Node* user : way.back()->consumers) {
            // After the last layer, anything but a bias is part of the loss, such as a hinge.
            const bool belongs = isHidden ? isWithinLayer(*user) : addsBias(*user);
            if (!forward.contains(user) || !(belongs || isActivation(*user)))
                continue;
            ways.emplace_back(way).push_back(user);
            if (isActivation(*user))
                return ways.back();
        }
    }
    return ways.size() > 1 && addsBias(*ways[1].back()) ? ways[1] : ways[0];
}

int unitAxisOf(const Node& op) {
    if (const auto* format = std::get_if<std::string>(op.attrs.find("data_format")))
        return format->starts_with("NC") ? 1 : -1;
    return variableBehind(op.inputs[0]) != nullptr && variableBehind(op.inputs[1]) == nullptr ? 0
                                                                                              : -1;
}

} // namespace

const Node* weightsOf(const Node& op) {
    const bool isProduct = hasType(op, {"MatMul", "BatchMatMul", "BatchMatMulV2"});
    if (!isProduct &&
        !hasType(op, {"Conv2D", "Conv3D", "Conv2DBackpropInput", "DepthwiseConv2dNative"}))
        return nullptr;
    for (Output input : {op.inputs[1], op.inputs[isProduct ? 0 : 1]}) {
        while (hasType(originOf(input), {"Reshape", "Transpose", "ExpandDims", "Cast"}))
            input = originOf(input).inputs[0];
        if (const Node* variable = variableBehind(input))
            return variable;
    }
    return nullptr;
}

std::vector<Layer> findLayers(const OrderedNodes& forward, const OrderedNodes& trained) {
    const auto isLayer = [&](const Node& op) {
        const Node* weights = weightsOf(op);
        return weights != nullptr && trained.contains(weights);
    };
    std::unordered_map<const Node*, int> layersAbove;
    for (auto node = forward.rbegin(); node != forward.rend(); ++node) {
        const int count = layersAbove[*node] + int{isLayer(**node)};
        for (const Output input : (*node)->inputs)
            if (isFloating(input.dtype()) || isHandle(input.dtype()))
                layersAbove[input.node] = std::max(layersAbove[input.node], count);
    }
    std::vector<Layer> layers;
    OrderedNodes known;
    for (const Node* op : forward) {
        if (!isLayer(*op) || !known.insert(weightsOf(*op)).second)
            continue;
        Layer layer{.weights = weightsOf(*op),
                    .op = op,
                    .nodes = opsOfLayer(*op, forward, layersAbove[op] > 0),
                    .unitAxis = unitAxisOf(*op),
                    .layersAbove = layersAbove[op]};
        if (isActivation(*layer.nodes.back()))
            layer.activation = layer.nodes.back();
        for (const Node* part : Nodes(layer.nodes))
            for (const Output input : part->inputs)
                if (const Node* variable = variableBehind(input))
                    layer.nodes.insert(layer.nodes.end(), {variable, input.node});
        layers.push_back(std::move(layer));
    }
    return layers;
}

} // namespace flowstep::checks
