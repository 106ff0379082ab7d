#include "engine/recording/model_map.h"

#include "engine/recording/gradient_map.h"
#include "engine/tensor/node_names.h"

#include <algorithm>
#include <set>
#include <unordered_set>

namespace flowstep {

using event::NodeAdded;

class ModelMap::Builder {
public:
    Builder(ModelMap& map, const Moment& moment, const GraphIndex& index)
        : m_map(map), m_facts(map.m_nodes), m_moment(moment), m_index(index),
          m_gradients(moment.structure().gradientsOf(index.graph())), m_isPlaced(index.size()) {
        for (NodeId id = 0; id < index.size(); ++id) {
            m_nodes.push_back(&moment.node({index.graph(), id}));
            m_facts[id].kind = kindOfOp(*m_nodes[id]);
        }
        for (NodeId id = 0; id < index.size(); ++id)
            if (poolsGlobally(*m_nodes[id]))
                m_facts[id].kind = OpKind::Pooling;
    }

    void build() {
        // The second round takes in what comes back to the head of a loop.
        for (int round = 0; round < 2; ++round)
            for (NodeId id = 0; id < m_index.size(); ++id)
                followValues(id);
        placeTraining();
        placeModel();
        placePipeline();
        placeRest();
        findInputs();
        findReuse();
        if (m_map.m_isTrained)
            findLosses();
    }

private:
    bool hasInput(NodeId id, bool Node::*flag) const {
        return std::ranges::any_of(m_nodes[id]->inputs,
                                   [&](Port input) { return m_facts[input.node].*flag; });
    }
    bool isIn(NodeId id, GraphPart part) const {
        return m_isPlaced[id] && m_facts[id].part == part;
    }
    bool isVariable(NodeId id) const { return id != noId && m_nodes[id]->role == OpRole::Variable; }
    void place(NodeId id, GraphPart part) {
        m_facts[id].part = part;
        m_isPlaced[id] = true;
    }

    /// A mean that leaves of pictures or sequences only the batch and the channels.
    bool poolsGlobally(const NodeAdded& node) const {
        if (node.type != "Mean" || node.inputs.empty() || node.outputs.empty() ||
            node.inputs[0].index >= std::ssize(m_nodes[node.inputs[0].node]->outputs))
            return false;
        const PartialShape& from =
            m_nodes[node.inputs[0].node]->outputs[node.inputs[0].index].shape;
        const PartialShape& to = node.outputs[0].shape;
        return to.rank() == 2 &&
               (from.rank() > 3 || (from.rank() == 3 && to.dim(1) > 1 && from.dim(2) == to.dim(1)));
    }

    /// A value that is fed for all examples at once. With no shape, a dropout's rate is known by
    /// the random numbers that it meets.
    bool isSetting(NodeId id) const {
        const NodeAdded& node = *m_nodes[id];
        const event::OutputType& type = node.outputs[0];
        if (type.shape.hasRank())
            return type.shape.rank() == 0 && (type.dtype != DType::String || !node.inputs.empty());
        return type.dtype == DType::Bool || meetsRandom(id, 3);
    }

    bool isRandom(NodeId id, int hops) const {
        return m_nodes[id]->role == OpRole::Random ||
               (hops > 0 && !m_nodes[id]->inputs.empty() &&
                isRandom(m_nodes[id]->inputs[0].node, hops - 1));
    }

    bool meetsRandom(NodeId id, int hops) const {
        constexpr std::size_t mostUsersAsked = 4;
        const std::span users(m_index.consumersOf(id));
        return hops > 0 &&
               std::ranges::any_of(
                   users.first(std::min(users.size(), mostUsersAsked)), [&](NodeId user) {
                       const auto& inputs = m_nodes[user]->inputs;
                       const auto isOther = [&](Port input) {
                           return input.node != id && m_nodes[input.node]->role != OpRole::Constant;
                       };
                       return m_facts[user].kind != OpKind::Measure &&
                              (std::ranges::any_of(inputs, isOther)
                                   ? inputs.size() == 2 &&
                                         isRandom(inputs[int{inputs[0].node == id}].node, 2)
                                   : meetsRandom(user, hops - 1));
                   });
    }

    bool bringsData(NodeId id) const {
        const NodeAdded& node = *m_nodes[id];
        if (node.outputs.empty() || isHandle(node.outputs[0].dtype))
            return false;
        return node.role == OpRole::Placeholder
                   ? !isSetting(id)
                   : takesInput(node) || node.type.starts_with("PyFunc") ||
                         (!node.obstacle.empty() && node.inputs.empty());
    }

    bool mayBeWeight(NodeId id) const {
        const NodeAdded& node = *m_nodes[id];
        if (node.role != OpRole::Constant || node.outputs.empty())
            return node.role == OpRole::Variable;
        const event::OutputType& type = node.outputs[0];
        return (isFloating(type.dtype) || storageType(type.dtype) != type.dtype) &&
               type.shape.elementCount() > 1;
    }

    /// A variable goes before any constant, and a larger weight before a smaller one.
    std::pair<bool, std::int64_t> rankOfWeight(NodeId id) const {
        return {isVariable(id), id != noId && !m_nodes[id]->outputs.empty()
                                    ? m_nodes[id]->outputs[0].shape.elementCount()
                                    : -2};
    }

    void followValues(NodeId id) {
        Node& facts = m_facts[id];
        const NodeAdded& node = *m_nodes[id];
        if (facts.kind == OpKind::Measure)
            return;
        // The test of a Switch only decides where its first input goes.
        const auto inputs =
            std::span(node.inputs)
                .first(node.role == OpRole::Switch ? std::min<std::size_t>(node.inputs.size(), 1)
                                                   : node.inputs.size());
        NodeId weight = mayBeWeight(id) ? id : noId;
        for (const Port input : inputs) {
            const Node& source = m_facts[input.node];
            facts.carriesData |= source.carriesData;
            facts.isPastWeights |= source.isPastWeights;
            if (rankOfWeight(source.weight) > rankOfWeight(weight))
                weight = source.weight;
        }
        facts.carriesData |= bringsData(id);
        if (!facts.carriesData && isOnMadeUpData(id)) {
            const Port made =
                node.inputs[int{node.type.find("BackpropInput") != std::string::npos} * 2];
            facts.carriesData = true;
            m_facts[made.node].carriesData |= !isVariable(m_facts[made.node].weight);
        }
        facts.weight = facts.carriesData ? noId : weight;
        if (facts.carriesData && weight != noId && appliesWeights(facts.kind))
            facts.appliedWeight = weight;
        facts.isPastWeights |=
            facts.appliedWeight != noId || (facts.carriesData && isVariable(weight));
    }

    /// A benchmark or a generator has no input, and works on constants or on random numbers.
    bool isOnMadeUpData(NodeId id) const {
        const NodeAdded& node = *m_nodes[id];
        if (node.inputs.size() < 2 || !m_gradients->passOf(id).empty())
            return false;
        const auto isOfVariable = [&](int input) {
            return isVariable(m_facts[node.inputs[input].node].weight);
        };
        if (m_facts[id].kind == OpKind::Convolution)
            return isOfVariable(1) &&
                   (node.inputs.size() > 2 || node.type.find("Backprop") == std::string::npos);
        return m_facts[id].kind == OpKind::Product && !isOfVariable(0) && isOfVariable(1);
    }

    /// A backward pass starts from a scalar that is filled with 1, whatever it is called.
    bool beginsGradient(NodeId id) const {
        const NodeAdded& node = *m_nodes[id];
        return m_gradients->carriesGradient(id) || m_facts[id].kind == OpKind::Gradient ||
               (node.type == "Fill" && node.inputs.size() == 2 && !node.outputs.empty() &&
                node.outputs[0].shape.rank() == 0 && isFloating(node.outputs[0].dtype) &&
                m_nodes[node.inputs[1].node]->role == OpRole::Constant &&
                std::ranges::any_of(m_index.consumersOf(id), [&](NodeId user) {
                    return m_facts[user].kind == OpKind::Layout ||
                           m_facts[user].kind == OpKind::Measure;
                }));
    }

    void placeTraining() {
        bool hasNamedPass = false;
        for (NodeId id = 0; id < m_index.size(); ++id) {
            const NodeAdded& node = *m_nodes[id];
            const bool isInPass = !m_gradients->passOf(id).empty();
            const bool awaitsUpdate = std::ranges::any_of(node.controlInputs, [&](NodeId earlier) {
                return isIn(earlier, GraphPart::Update);
            });
            hasNamedPass |= isInPass;
            m_facts[id].followsGradient =
                beginsGradient(id) || hasInput(id, &Node::followsGradient);
            if (isInPass || m_facts[id].kind == OpKind::Gradient)
                place(id, GraphPart::Gradient);
            else if (m_facts[id].kind == OpKind::Service &&
                     (m_facts[id].followsGradient || awaitsUpdate))
                place(id, GraphPart::Upkeep);
            else if (m_facts[id].followsGradient || awaitsUpdate)
                place(id, hasNamedPass || awaitsUpdate || node.role == OpRole::Write ||
                                  hasInputIn(id, GraphPart::Update)
                              ? GraphPart::Update
                              : GraphPart::Gradient);
            m_map.m_isTrained |= node.role == OpRole::Write && m_facts[id].followsGradient;
        }
    }

    bool hasInputIn(NodeId id, GraphPart part) const {
        return std::ranges::any_of(m_nodes[id]->inputs,
                                   [&](Port input) { return isIn(input.node, part); });
    }

    /// Places the nodes and all that they need, as far as that has no place yet.
    void placeWithAncestors(std::vector<NodeId> pending, GraphPart part) {
        while (!pending.empty()) {
            const NodeId id = pending.back();
            pending.pop_back();
            const NodeAdded& node = *m_nodes[id];
            if (m_isPlaced[id])
                continue;
            place(id, part);
            if (takesInput(node) && part != GraphPart::Pipeline)
                continue;
            for (const Port input : node.inputs)
                pending.push_back(input.node);
            pending.insert(pending.end(), node.controlInputs.begin(), node.controlInputs.end());
        }
    }

    NodeSet differentiatedOps() const {
        NodeSet ops(m_index.size());
        for (NodeId id = 0; id < m_index.size(); ++id)
            if (const NodeId op = m_gradients->forwardOpOf(id); op != noId && op < m_index.size())
                ops[op] = true;
        return ops;
    }

    /// What has come through the weights, and is a layer, is differentiated or is left to be
    /// fetched.
    std::vector<NodeId> findResults() const {
        const NodeSet isDifferentiated = differentiatedOps();
        std::vector<NodeId> results;
        for (NodeId id = 0; id < m_index.size(); ++id) {
            const NodeAdded& node = *m_nodes[id];
            const Node& facts = m_facts[id];
            const bool isEnd = m_index.consumersOf(id).empty() && m_index.awaitersOf(id).empty();
            const bool isEffect = node.role == OpRole::Write || facts.kind == OpKind::Service ||
                                  node.outputs.empty() || followsEffect(id);
            if (facts.isPastWeights && !m_isPlaced[id] && !isEffect &&
                (isEnd || isDifferentiated[id] || facts.appliedWeight != noId ||
                 facts.kind == OpKind::Bias || facts.kind == OpKind::Softmax ||
                 facts.kind == OpKind::Loss))
                results.push_back(id);
        }
        return results;
    }

    /// As a metric reads the counts that it has just updated.
    bool followsEffect(NodeId id) const {
        constexpr int mostHops = 4;
        for (int hop = 0; hop < mostHops && !m_nodes[id]->inputs.empty(); ++hop) {
            id = m_nodes[id]->inputs[0].node;
            if (m_nodes[id]->role == OpRole::Write || m_facts[id].kind == OpKind::Service)
                return !m_nodes[id]->type.starts_with("Print");
        }
        return false;
    }

    void placeModel() {
        const auto& file = m_moment.structure().graphFile;
        std::vector<NodeId> results = findResults();
        if (file && !file->signatures.empty() && !file->signatures[0].outputs.empty()) {
            for (const event::Signature& signature : file->signatures) {
                const bool isDefault = &signature == file->signatures.data();
                for (const event::NamedPort& output : signature.outputs) {
                    placeWithAncestors({output.port.node},
                                       isDefault ? GraphPart::Model : GraphPart::Alternative);
                    if (isDefault)
                        m_map.m_outputs.push_back(output.port);
                }
            }
            placeLeftovers();
            return placeWithAncestors(std::move(results), GraphPart::Alternative);
        }
        placeWithAncestors(results, GraphPart::Model);
        for (const NodeId id : results)
            if (std::ranges::none_of(m_index.consumersOf(id),
                                     [&](NodeId user) { return isIn(user, GraphPart::Model); }) &&
                m_index.awaitersOf(id).empty() && !isUnusedWayOut(id))
                m_map.m_outputs.push_back({id, 0});
        placeLeftovers();
    }

    bool isUnusedWayOut(NodeId id) const {
        const NodeAdded& node = *m_nodes[id];
        return node.role >= OpRole::Switch && node.role != OpRole::Merge &&
               m_index.consumersOf(id).empty();
    }

    /// Loops, branches and variables come with ops that nothing uses. They stay with their own.
    void placeLeftovers() {
        for (NodeId id = 0; id < m_index.size(); ++id) {
            const NodeAdded& node = *m_nodes[id];
            if (!m_isPlaced[id] && !node.inputs.empty() && m_isPlaced[node.inputs[0].node] &&
                m_index.consumersOf(id).empty() &&
                (node.role == OpRole::Alias || node.role >= OpRole::Switch))
                place(id, m_facts[node.inputs[0].node].part);
        }
    }

    void placePipeline() {
        std::vector<NodeId> starts;
        std::unordered_set<std::string_view> stages;
        for (NodeId id = 0; id < m_index.size(); ++id) {
            const NodeAdded& node = *m_nodes[id];
            if (isDatasetOp(node) || node.type.ends_with("Iterator"))
                stages.insert(node.name);
            if (stages.contains(node.name) || takesInput(node) ||
                (OpRole::Queue <= node.role && node.role <= OpRole::CloseQueue))
                starts.push_back(id);
            if (takesInput(node))
                for (const Port input : node.inputs)
                    starts.push_back(input.node);
        }
        // The ops of a dataset's function are joined to it by their names alone.
        for (NodeId id = 0; id < m_index.size() && !stages.empty(); ++id)
            for (std::string_view scope = parentPath(m_nodes[id]->name); !scope.empty();
                 scope = parentPath(scope))
                if (stages.contains(scope))
                    starts.push_back(id);
        placeWithAncestors(std::move(starts), GraphPart::Pipeline);
    }

    /// Each op that is left goes with the updates if it serves one, and is upkeep otherwise.
    void placeRest() {
        for (NodeId id = m_index.size() - 1; id >= 0; --id) {
            const auto serves = [&](GraphPart part) {
                const auto isThere = [&](NodeId user) { return isIn(user, part); };
                return std::ranges::any_of(m_index.consumersOf(id), isThere) ||
                       std::ranges::any_of(m_index.awaitersOf(id), isThere);
            };
            const bool storesData = m_nodes[id]->role == OpRole::Write &&
                                    m_facts[id].isPastWeights && m_map.m_isTrained;
            if (!m_isPlaced[id])
                place(id, storesData || serves(GraphPart::Update) ? GraphPart::Update
                          : serves(GraphPart::Gradient)           ? GraphPart::Gradient
                                                                  : GraphPart::Upkeep);
        }
    }

    void findInputs() {
        std::set<Port> inputs;
        for (NodeId id = 0; id < m_index.size(); ++id)
            for (const Port input : m_nodes[id]->inputs) {
                const NodeAdded& source = *m_nodes[input.node];
                const bool isFed =
                    source.role == OpRole::Placeholder || takesInput(source) ||
                    (m_facts[input.node].carriesData && !hasInput(input.node, &Node::carriesData));
                if (isFed && isIn(id, GraphPart::Model) && isIn(input.node, GraphPart::Model))
                    inputs.insert(input);
            }
        m_map.m_inputs.assign(inputs.begin(), inputs.end());
    }

    void findReuse() {
        NodeSet isApplied(m_index.size());
        for (NodeId id = 0; id < m_index.size(); ++id)
            if (const NodeId weight = m_facts[id].appliedWeight;
                weight != noId && isIn(id, GraphPart::Model)) {
                m_facts[id].reusesWeight = isApplied[weight];
                isApplied[weight] = m_map.m_hasLayers = true;
            }
    }

    /// The last op that is differentiated is a loss, whatever its type.
    void findLosses() {
        const NodeSet isDifferentiated = differentiatedOps();
        NodeSet leadsOn(m_index.size());
        for (int round = 0; round < 2; ++round)
            for (NodeId id = m_index.size() - 1; id >= 0; --id)
                if (isIn(id, GraphPart::Model) && (isDifferentiated[id] || leadsOn[id]))
                    for (const Port input : m_nodes[id]->inputs)
                        leadsOn[input.node] = true;
        for (NodeId id = 0; id < m_index.size(); ++id)
            if (isDifferentiated[id] && !leadsOn[id] && m_facts[id].isPastWeights &&
                m_nodes[id]->role == OpRole::Compute &&
                (m_facts[id].kind == OpKind::Other || m_facts[id].kind == OpKind::Sum))
                m_facts[id].kind = OpKind::Loss;
    }

    ModelMap& m_map;
    std::vector<Node>& m_facts;
    const Moment& m_moment;
    const GraphIndex& m_index;
    std::shared_ptr<const GradientMap> m_gradients;
    std::vector<const NodeAdded*> m_nodes;
    NodeSet m_isPlaced;
};

ModelMap::ModelMap(const Moment& moment, const GraphIndex& index) : m_nodes(index.size()) {
    if (index.size() > 0)
        Builder(*this, moment, index).build();
}

} // namespace flowstep
