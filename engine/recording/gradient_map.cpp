#include "engine/recording/gradient_map.h"

#include "engine/tensor/node_names.h"

#include <algorithm>
#include <functional>
#include <set>
#include <unordered_map>

namespace flowstep {
namespace {

/// Whether a backward pass starts from it. Graphs from before 1.4 have only the Fill.
bool isSeed(const GraphStructure& graph, const event::NodeAdded& node) {
    return namesFirstGradient(node.name) ||
           (node.type == "Fill" && node.inputs.size() == 2 && !scopeAround(node.name).empty() &&
            (stemOf(lastPartOf(parentPath(node.name))) == "gradients" ||
             namesFirstGradient(graph.node(node.inputs[1].node).name)));
}

/// Whether the op may pass its own gradient on to that input, with no op.
bool passesBack(const event::NodeAdded& op, std::size_t input) {
    return op.type == "Add" || op.type == "AddV2" || op.type == "AddN" ||
           (input == 0 && (op.type == "Sub" || op.type == "BiasAdd" || op.type == "Identity"));
}

} // namespace

class GradientMap::Builder {
public:
    Builder(GradientMap& map, const GraphStructure& graph)
        : m_map(map), m_ops(map.m_ops), m_graph(graph) {}

    void build() {
        findPasses();
        if (m_map.m_passes.empty())
            return;
        spreadGradients();
        for (const auto& [group, results] : resultsOfGroups())
            assign(group.second, results);
        findSums();
        passBack();
        for (NodeId id = 0; id < m_map.size(); ++id)
            // A gradient of a gradient belongs to the first forward op.
            if (NodeId& op = m_ops[id].forwardOp; op != noId && m_ops[op].pass != noId)
                op = m_ops[op].forwardOp;
        for (const auto& [value, gradient] : m_meanings)
            m_map.m_gradients.push_back(gradient);
    }

private:
    /// A pass, and an op that it differentiates.
    using Group = std::pair<int, NodeId>;

    const event::OutputType& typeOf(Port port) const {
        return m_graph.node(port.node).outputs[port.index];
    }
    Group groupOf(NodeId id) const { return {m_ops[id].pass, m_ops[id].forwardOp}; }

    void findPasses() {
        std::unordered_map<std::string_view, int> passes;
        for (NodeId id = 0; id < m_map.size(); ++id) {
            const event::NodeAdded& node = m_graph.node(id);
            m_ops[id].carriesGradient = isSeed(m_graph, node);
            if (m_ops[id].carriesGradient &&
                passes.try_emplace(scopeAround(node.name), passes.size()).second)
                m_map.m_passes.emplace_back(scopeAround(node.name));
        }
        for (NodeId id = 0; id < m_map.size() && !passes.empty(); ++id)
            m_ids.emplace(m_graph.node(id).name, id);
        for (NodeId id = 0; id < m_map.size() && !passes.empty(); ++id) {
            const std::string_view name = m_graph.node(id).name;
            for (std::string_view scope = scopeAround(name); !scope.empty();
                 scope = scopeAround(scope.substr(0, scope.size() - 1)))
                if (const auto found = passes.find(scope); found != passes.end())
                    m_ops[id].pass = found->second;
            if (m_ops[id].pass != noId)
                m_ops[id].forwardOp = namedForwardOp(m_map.m_passes[m_ops[id].pass], name);
        }
    }

    NodeId namedForwardOp(std::string_view pass, std::string_view name) const {
        name.remove_prefix(pass.size());
        const std::string forward(differentiatedName(name));
        // An import puts its scope before the names of both.
        for (std::size_t end = 0; end < pass.size() && !forward.empty();
             end = pass.find('/', end) + 1)
            if (const auto found = m_ids.find(std::string(pass.substr(0, end)) + forward);
                found != m_ids.end())
                return found->second;
        return noId;
    }

    void spreadGradients() {
        std::vector<std::vector<NodeId>> users(m_ops.size());
        std::vector<NodeId> pending;
        for (NodeId id = 0; id < m_map.size(); ++id) {
            if (m_ops[id].carriesGradient)
                pending.push_back(id);
            for (const Port input : m_graph.node(id).inputs)
                if (m_ops[id].pass != noId && isFloating(typeOf(input).dtype))
                    users[input.node].push_back(id);
        }
        while (!pending.empty()) {
            const NodeId id = pending.back();
            pending.pop_back();
            for (const NodeId user : users[id])
                if (!std::exchange(m_ops[user].carriesGradient, true))
                    pending.push_back(user);
        }
    }

    /// The gradients that leave each group, or that nothing uses, in the order of their making.
    std::map<Group, std::vector<Port>> resultsOfGroups() {
        std::set<Port> usedOutside;
        for (NodeId id = 0; id < m_map.size(); ++id)
            for (const Port input : m_graph.node(id).inputs)
                if (m_ops[input.node].carriesGradient)
                    (groupOf(id) == groupOf(input.node) ? m_usedWithin : usedOutside).insert(input);
        std::map<Group, std::vector<Port>> results;
        for (NodeId id = 0; id < m_map.size(); ++id) {
            if (!m_ops[id].carriesGradient || m_ops[id].forwardOp == noId)
                continue;
            const event::NodeAdded& node = m_graph.node(id);
            // The side of a Switch that nothing uses is no result.
            for (Port port{id, 0}; port.index < std::ssize(node.outputs); ++port.index)
                if (isFloating(typeOf(port).dtype) &&
                    (usedOutside.contains(port) ||
                     (!m_usedWithin.contains(port) && node.role != OpRole::Switch)))
                    results[groupOf(id)].push_back(port);
        }
        return results;
    }

    /// An optimizer gathers the results in a tuple, in the order of the op's inputs. Otherwise the
    /// functions of most ops make them in that order. Where neither holds, the shapes must tell, or
    /// nothing is claimed.
    void assign(NodeId forwardOp, std::vector<Port> results) {
        const event::NodeAdded& op = m_graph.node(forwardOp);
        const auto isOfTuple = [&](Port result) {
            return m_graph.node(result.node).name.find("/tuple/control_dependency") !=
                   std::string::npos;
        };
        const bool hasTuple = std::ranges::any_of(results, isOfTuple);
        if (hasTuple)
            std::erase_if(results, std::not_fn(isOfTuple));
        std::vector<Port> inputs;
        for (std::size_t index = 0; index < op.inputs.size(); ++index)
            if (isFloating(typeOf(op.inputs[index]).dtype) &&
                (results.size() > 1 || op.type != "Sub" || index > 0))
                inputs.push_back(op.inputs[index]);
        const bool isBatchNorm = op.type.starts_with("FusedBatchNorm");
        // Its mean and variance have no gradient, and its gradient op has two outputs to spare.
        for (std::vector<Port>* ports : {&inputs, &results})
            ports->resize(isBatchNorm ? std::min<std::size_t>(ports->size(), 3) : ports->size());
        // The real numbers that only order the ops of a TensorArray have no gradient to speak of.
        const bool isPlain = (op.role == OpRole::Compute || op.role == OpRole::Alias) &&
                             !op.type.starts_with("TensorArray");
        if (inputs.empty() || (!isPlain && variableBehind(m_graph, inputs[0]) == noId))
            return;
        // One result may be made from another, which then comes first whatever it is for.
        const bool areIndependent = std::ranges::none_of(
            results, [&](Port result) { return m_usedWithin.contains(result); });
        const bool keepsOrder =
            inputs.size() <= 2 || isBatchNorm || op.type.starts_with("Concat") || op.type == "Pack";
        const bool isInOrder =
            results.size() == inputs.size() && (hasTuple || (areIndependent && keepsOrder));
        for (std::size_t place = 0; place < results.size() && results.size() <= inputs.size();
             ++place) {
            const auto fits = [&](Port input) {
                return typeOf(input).shape.isCompatibleWith(typeOf(results[place]).shape);
            };
            if (isInOrder ? fits(inputs[place]) : std::ranges::count_if(inputs, fits) == 1)
                add({results[place],
                     isInOrder ? inputs[place] : *std::ranges::find_if(inputs, fits), forwardOp});
        }
    }

    void add(const Flow& flow) {
        m_map.m_flows.push_back(flow);
        const OpRole source = m_graph.node(flow.source.node).role;
        m_meanings[flow.value] = {flow.value, flow.source, source == OpRole::Enter};
        m_totals[{m_ops[flow.value.node].pass, flow.source}] = flow.value;
    }

    /// A term that was passed back with no op still goes by a later tensor. So a sum is for the
    /// oldest tensor among its terms.
    void findSums() {
        for (NodeId id = 0; id < m_map.size(); ++id) {
            const event::NodeAdded& node = m_graph.node(id);
            if (!m_ops[id].carriesGradient || m_ops[id].forwardOp != noId || node.type != "AddN")
                continue;
            std::optional<Gradient> oldest;
            for (const Port term : node.inputs)
                if (const auto found = m_meanings.find(term);
                    found != m_meanings.end() && (!oldest || found->second.tensor < oldest->tensor))
                    oldest = found->second;
            if (!oldest)
                continue;
            for (const Port term : node.inputs)
                if (const auto found = m_meanings.find(term);
                    found != m_meanings.end() && found->second.tensor == oldest->tensor)
                    found->second.isPart = true;
            const Port sum{id, 0};
            const OpRole source = m_graph.node(oldest->tensor.node).role;
            m_meanings[sum] = {sum, oldest->tensor, source == OpRole::Enter};
            m_totals[{m_ops[id].pass, oldest->tensor}] = sum;
            m_ops[id].forwardOp = oldest->tensor.node;
        }
    }

    /// From the newest tensor on, so that a gradient passes through a chain of such ops.
    void passBack() {
        std::set<std::tuple<int, NodeId, Port>> known;
        for (const Flow& flow : m_map.m_flows)
            known.emplace(m_ops[flow.value.node].pass, flow.consumer, flow.source);
        for (auto total = m_totals.end(); total != m_totals.begin();) {
            const auto [pass, tensor] = (--total)->first;
            const event::NodeAdded& op = m_graph.node(tensor.node);
            for (std::size_t index = 0; index < op.inputs.size(); ++index) {
                const Port input = op.inputs[index];
                if (!passesBack(op, index) || input.node > tensor.node ||
                    known.contains({pass, tensor.node, input}) ||
                    (op.type != "Identity" && op.type != "BiasAdd" &&
                     !(typeOf(input).shape.isFullyKnown() &&
                       typeOf(input).shape == typeOf(tensor).shape)))
                    continue;
                m_map.m_flows.push_back({total->second, input, tensor.node});
                m_totals.try_emplace({pass, input}, total->second);
            }
        }
    }

    GradientMap& m_map;
    std::vector<Op>& m_ops;
    const GraphStructure& m_graph;
    std::unordered_map<std::string_view, NodeId> m_ids;
    std::set<Port> m_usedWithin; ///< By other ops of the same group.
    std::map<Port, Gradient> m_meanings;
    std::map<std::pair<int, Port>, Port> m_totals; ///< By pass and tensor.
};

GradientMap::GradientMap(const GraphStructure& graph) : m_ops(graph.nodes.size()) {
    Builder(*this, graph).build();
}

std::string_view GradientMap::passOf(NodeId node) const {
    return m_ops[node].pass != noId ? m_passes[m_ops[node].pass] : std::string_view();
}

NodeId variableBehind(const GraphStructure& graph, Port tensor) {
    for (NodeId id = tensor.node;;) {
        const event::NodeAdded& node = graph.node(id);
        if (node.role == OpRole::Variable)
            return id;
        const bool passesOn = node.type == "Identity" || node.type == "ReadVariableOp" ||
                              node.role == OpRole::Enter || node.role == OpRole::Switch;
        if (!passesOn || node.inputs.empty() || node.inputs[0].node >= id)
            return noId;
        id = node.inputs[0].node;
    }
}

} // namespace flowstep
