#include "engine/debug/tracing/shape_trace.h"

#include "engine/debug/tracing/graph_walks.h"
#include "engine/graph/constant_value.h"

#include <algorithm>

namespace flowstep::checks {
namespace {

using Conflict = std::vector<std::pair<int, int>>;

bool isProduct(const Node& op) {
    return op.type().find("MatMul") != std::string_view::npos && op.inputs.size() == 2;
}

bool isConvolution(const Node& op) {
    return hasType(op, {"Conv2D", "Conv3D", "DepthwiseConv2dNative"});
}

/// The axis, counted from the end, that a product sums over in one of its inputs.
int summedAxis(const Node& product, int input) {
    const auto isSet = [&](std::string_view name) {
        const auto* flag = std::get_if<bool>(product.attrs.find(name));
        return flag != nullptr && *flag;
    };
    const bool isTransposed = input == 0 ? isSet("transpose_a") || isSet("adj_x")
                                         : isSet("transpose_b") || isSet("adj_y");
    return (input == 0) == isTransposed ? -2 : -1;
}

int channelAxis(const Node& op) {
    const auto* format = std::get_if<std::string>(op.attrs.find("data_format"));
    return format != nullptr && format->starts_with("NC") ? 1 : -1;
}

/// The pairs of axes that an op wants to be equal, or at least to broadcast.
std::vector<Conflict> pairedAxes(const Node& op, const Shapes& shapes) {
    if (isProduct(op))
        return {{{0, summedAxis(op, 0)}, {1, summedAxis(op, 1)}}, {{0, 0}, {1, 0}}};
    if (isConvolution(op))
        return {{{0, channelAxis(op)}, {1, -2}}};
    if (op.type() == "BiasAdd" || op.type().starts_with("FusedBatchNorm"))
        return {{{0, channelAxis(op)}, {1, 0}}};
    if (hasType(op, {"SparseSoftmaxCrossEntropyWithLogits", "InTopK", "InTopKV2"}))
        return {{{0, 0}, {1, 0}}};
    std::vector<Conflict> pairs;
    const bool joins = op.type() == "ConcatV2";
    const auto joined = joins ? constantValue(op.inputs.back()) : std::nullopt;
    const int count = static_cast<int>(shapes.size()) - int{joins};
    for (int other = 1; other < count; ++other) {
        const int rank = std::min(shapes[0].rank(), shapes[other].rank());
        for (int axis = -rank; axis < 0 && op.inputs[other].dtype() == op.inputs[0].dtype(); ++axis)
            if (!joined || joined->size() != 1 || (joined->toInt() - axis) % rank != 0)
                pairs.push_back({{0, axis}, {other, axis}});
    }
    return pairs;
}

} // namespace

PartialShape ShapeTrace::shapeOf(Output tensor) const {
    const auto seen = m_shapes.find(tensor);
    return seen != m_shapes.end() ? PartialShape(seen->second) : tensor.shape();
}

bool ShapeTrace::isFed(Output tensor) const {
    return tensor.node->role() == OpRole::Placeholder || std::ranges::count(m_feeds, tensor) > 0;
}

Conflict ShapeTrace::conflictOf(const Node& op) const {
    Shapes shapes;
    for (const Output input : op.inputs)
        shapes.push_back(shapeOf(input));
    Conflict withOne;
    for (Conflict pair : pairedAxes(op, shapes)) {
        std::vector<std::int64_t> sizes;
        for (auto& [input, axis] : pair) {
            const int rank = input < std::ssize(shapes) ? shapes[input].rank() : 0;
            axis += axis < 0 ? rank : 0;
            sizes.push_back(axis >= 0 && axis < rank ? shapes[input].dim(axis) : unknownSize);
        }
        if (sizes[0] == sizes[1] || std::ranges::min(sizes) == unknownSize)
            continue;
        if (sizes[0] != 1 && sizes[1] != 1)
            return pair;
        if (withOne.empty()) // It counts only if nothing else does, as it may broadcast.
            withOne = pair;
    }
    // A product of the wrong rank has no one axis at fault.
    return isProduct(op) && shapes[0].rank() != shapes[1].rank() ? Conflict() : withOne;
}

ShapeTrace::Way ShapeTrace::wayBack(Axis start) const {
    Way way{start};
    std::set<Output> passed{start.tensor};
    while (const std::optional<Axis> earlier = stepBack(way.back())) {
        if (!passed.insert(earlier->tensor).second)
            break;
        way.push_back(*earlier);
    }
    return way;
}

std::optional<ShapeTrace::Axis> ShapeTrace::stepBack(Axis from) const {
    const Node& op = *from.tensor.node;
    if (isFed(from.tensor) || op.inputs.empty() || op.role() == OpRole::Random ||
        op.type() == "ReadVariableOp")
        return std::nullopt;
    const int rank = shapeOf(from.tensor).rank();
    const auto ifSame = [&](int input, int axis) -> std::optional<Axis> {
        const int inputRank = shapeOf(op.inputs[input]).rank();
        const Axis earlier{op.inputs[input], axis < 0 ? axis + inputRank : axis};
        const bool isThere = earlier.axis >= 0 && earlier.axis < inputRank;
        return isThere && sizeOf(earlier) == sizeOf(from) ? std::optional(earlier) : std::nullopt;
    };
    if (isProduct(op) && from.axis >= rank - 2) {
        const int input = int{from.axis == rank - 1};
        return ifSame(input, -3 - summedAxis(op, input));
    }
    if (isConvolution(op))
        return from.axis == (channelAxis(op) + rank) % rank ? ifSame(1, -1) : ifSame(0, from.axis);
    if (op.type() == "Reshape")
        return from.axis == 0 ? ifSame(0, 0) : from.axis == rank - 1 ? ifSame(0, -1) : std::nullopt;
    if (const auto order = op.type() == "Transpose" ? constantValue(op.inputs[1]) : std::nullopt)
        return ifSame(0, static_cast<int>(order->toInts().at(from.axis)));
    return sameSizeAmongInputs(from);
}

/// Prefers the axis in the same place, counted from the end or from the start.
std::optional<ShapeTrace::Axis> ShapeTrace::sameSizeAmongInputs(Axis from) const {
    const int rank = shapeOf(from.tensor).rank();
    std::optional<Axis> moved;
    for (const Output input : from.tensor.node->inputs) {
        const int inputRank = shapeOf(input).rank();
        // A short vector of integers is a list of sizes or axes, whose length tells nothing.
        if (input.node->role() == OpRole::Constant && isInteger(input.dtype()) && inputRank == 1)
            continue;
        for (int axis = 0; axis < inputRank; ++axis) {
            if (sizeOf({input, axis}) != sizeOf(from))
                continue;
            if (axis == from.axis || inputRank - axis == rank - from.axis)
                return Axis{input, axis};
            if (!moved && inputRank != rank)
                moved = {input, axis};
        }
    }
    return moved;
}

} // namespace flowstep::checks
