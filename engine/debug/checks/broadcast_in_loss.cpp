#include "engine/debug/checks/check_list.h"
#include "engine/debug/tracing/shape_trace.h"
#include "engine/protocol/catalogue.h"
#include "engine/runtime/node_ref.h"

#include <algorithm>

namespace flowstep::checks {
namespace {

/// Whether the shapes may list the same examples along different axes: they differ in rank, or are
/// a column and a row.
bool mayCross(const PartialShape& left, const PartialShape& right) {
    const auto crosses = [](const PartialShape& column, const PartialShape& row) {
        return column.isCompatibleWith({unknownSize, 1}) && row.isCompatibleWith({1, unknownSize});
    };
    if (left.elementCount() == 1 || right.elementCount() == 1)
        return false;
    return left.rank() != right.rank() || crosses(left, right) || crosses(right, left);
}

/// Who adds an axis by hand wants all the pairs.
bool hasAxisByHand(Output tensor) {
    const Node& op = *tensor.node;
    return hasType(op, {"ExpandDims", "Transpose"}) ||
           (op.type() == "Reshape" && tensor.shape().rank() > 2) ||
           (op.type() == "StridedSlice" && op.attr<std::int64_t>("new_axis_mask") != 0);
}

/// The ops above the last layer that combine what the model gives with what it does not.
Nodes comparisonsIn(const TrainingPlan& plan) {
    OrderedNodes ofModel;
    OrderedNodes belowLayers;
    for (auto node = plan.forward.rbegin(); node != plan.forward.rend(); ++node)
        if (weightsOf(**node) != nullptr || belowLayers.contains(*node))
            for (const Output input : (*node)->inputs)
                belowLayers.insert(input.node);
    const auto isOfModel = [&](Output input) {
        return ofModel.contains(input.node) &&
               (isFloating(input.dtype()) || isHandle(input.dtype()));
    };
    Nodes found;
    for (const Node* op : plan.forward) {
        const auto fromModel = std::ranges::count_if(op->inputs, isOfModel);
        if (plan.trained.contains(op) || (fromModel > 0 && op->type() != "StopGradient"))
            ofModel.insert(op);
        if (fromModel == 1 && !belowLayers.contains(op) &&
            hasType(*op, {"Sub", "SquaredDifference", "Mul", "Add", "AddV2", "RealDiv"}) &&
            mayCross(op->inputs[0].shape(), op->inputs[1].shape()) &&
            std::ranges::none_of(op->inputs, [&](Output input) {
                return hasAxisByHand(input) || (isOfModel(input) && variableBehind(input));
            }))
            found.push_back(op);
    }
    return found;
}

/// Finds a loss that pairs each prediction with every target, as [N, 1] against [N] does.
class BroadcastInLossCheck final : public Check {
public:
    explicit BroadcastInLossCheck(const PythonNames& names) : m_names(names) {}

    Findings trainingBegins(const RunView& view, const Training& training) override {
        const Nodes candidates = comparisonsIn(*training.plan);
        if (candidates.empty())
            return {};
        const ShapeTrace trace(view.shapesBefore(candidates), {});
        for (const Node* op : candidates) {
            const PartialShape left = trace.shapeOf(op->inputs[0]);
            const PartialShape right = trace.shapeOf(op->inputs[1]);
            if (!left.isFullyKnown() || !right.isFullyKnown() || left.elementCount() < 2 ||
                left.elementCount() != right.elementCount() || !mayCross(left, right) ||
                broadcastShapes(left, right).elementCount() == left.elementCount())
                continue;
            const Output loss = training.plan->loss;
            return {{.code = "broadcast_in_loss",
                     .why = makeMessage("check.broadcast_in_loss", m_names.of(op->inputs[0]),
                                        toString(left), m_names.of(op->inputs[1]), toString(right),
                                        toString(broadcastShapes(left, right))),
                     .fix = makeMessage("fix.broadcast_in_loss"),
                     .nodes = {refOf(*op), refOf(*op->inputs[0].node), refOf(*op->inputs[1].node)},
                     .line = op->line,
                     .path = loss ? refsOf(pathBetween(*op, *loss.node)) : std::vector<NodeRef>(),
                     .step = view.run.session().runtime().journal().openStep()}};
        }
        return {};
    }

private:
    const PythonNames& m_names;
};

} // namespace

std::unique_ptr<Check> broadcastInLossCheck(const PythonNames& names) {
    return std::make_unique<BroadcastInLossCheck>(names);
}

} // namespace flowstep::checks
