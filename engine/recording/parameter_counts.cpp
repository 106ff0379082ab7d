#include "engine/recording/parameter_counts.h"

#include "engine/recording/gradient_map.h"
#include "engine/tensor/node_names.h"

#include <algorithm>
#include <set>

namespace flowstep {
namespace {

/// For a graph that marks no variable as trainable.
class TrainableGuess {
public:
    TrainableGuess(const Moment& moment, const GraphIndex& index, const ModelMap& model)
        : m_moment(moment), m_index(index), m_model(model) {
        for (NodeId id = 0; id < index.size(); ++id) {
            const event::NodeAdded& node = moment.node({index.graph(), id});
            const auto behind = [&](int input) {
                return variableBehind(moment.graph(index.graph()), node.inputs[input]);
            };
            if (node.role == OpRole::Write && !node.inputs.empty() &&
                (model.followsGradient(id) || model.isPastWeights(id)))
                (model.followsGradient(id) ? m_updated : m_statistics).insert(behind(0));
            if (node.type.starts_with("FusedBatchNorm") && model.kindOf(id) != OpKind::Gradient &&
                node.inputs.size() == 5)
                m_statistics.insert({behind(3), behind(4)});
        }
    }

    bool holdsFor(const event::VariableCreated& variable) const {
        const NodeId id = variable.ref.node;
        if (!isFloating(variable.dtype))
            return false;
        if (!m_model.hasModel())
            return !isSlot(id);
        const bool isUsed =
            m_model.partOf(id) == GraphPart::Model || m_model.partOf(id) == GraphPart::Alternative;
        return isUsed &&
               (m_model.isTrained() ? m_updated.contains(id) : !m_statistics.contains(id));
    }

private:
    /// A checkpoint with no graph has only names, and an optimizer names its own after a variable.
    bool isSlot(NodeId id) const {
        const std::string& name = m_moment.node({m_index.graph(), id}).name;
        const NodeId owner = m_index.find(m_moment, parentPath(name));
        return (owner != noId &&
                m_moment.node({m_index.graph(), owner}).role == OpRole::Variable) ||
               stemOf(name).ends_with("_power");
    }

    const Moment& m_moment;
    const GraphIndex& m_index;
    const ModelMap& m_model;
    std::set<NodeId> m_updated;
    std::set<NodeId> m_statistics;
};

} // namespace

double elementsPerExample(const PartialShape& shape) {
    double count = shape.hasRank() ? 1 : 0;
    for (int axis = 0; axis < shape.rank(); ++axis)
        count *= static_cast<double>(shape.dim(axis) < 0 ? 1 : shape.dim(axis));
    return std::min(count, 1e12);
}

ParameterCounts::ParameterCounts(const Moment& moment, const GraphIndex& index,
                                 const ModelMap& model) {
    const auto variables = moment.soFar(moment.graph(index.graph()).variables);
    std::optional<TrainableGuess> guess;
    if (moment.structure().graphFile &&
        std::ranges::none_of(variables, [](const auto& each) { return each.value.isTrainable; }))
        guess.emplace(moment, index, model);
    for (const auto& [since, variable] : variables)
        if (guess ? guess->holdsFor(variable) : variable.isTrainable)
            add(variable.ref.node, variable.dtype, variable.shape);
    m_isFrozen = model.hasModel() && m_counts.empty();
    for (NodeId id = 0; id < index.size() && m_isFrozen; ++id)
        if (const event::NodeAdded& node = moment.node({index.graph(), id});
            node.role == OpRole::Constant && model.weightBehind(id) == id &&
            model.partOf(id) == GraphPart::Model)
            add(id, node.outputs[0].dtype, node.outputs[0].shape);
}

void ParameterCounts::add(NodeId node, DType dtype, const PartialShape& shape) {
    const auto count =
        static_cast<std::int64_t>(shape.isFullyKnown() ? elementsPerExample(shape) : 0);
    m_counts[node] = {count, dtype};
    m_total += count;
}

std::int64_t ParameterCounts::of(NodeId node) const {
    const auto found = m_counts.find(node);
    return found == m_counts.end() ? 0 : found->second.first;
}

std::int64_t ParameterCounts::bytesOf(NodeId node) const {
    const auto found = m_counts.find(node);
    return found == m_counts.end()
               ? 0
               : found->second.first * static_cast<std::int64_t>(byteWidth(found->second.second));
}

} // namespace flowstep
