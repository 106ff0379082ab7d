#include "ui/layout/hierarchy.h"

#include "engine/tensor/node_names.h"
#include "ui/layout/box_labels.h"
#include "ui/layout/crowding.h"
#include "ui/layout/layer_grouping.h"
#include "ui/layout/machinery.h"

#include <algorithm>
#include <set>
#include <unordered_map>

namespace flowstep {
namespace {

using event::NodeAdded;

/// Deeper parts of a name stay in its label, so that the cost of a name is bounded.
constexpr int deepestScope = 40;

bool isAsideName(std::string_view name) {
    const std::string_view stem = stemOf(name);
    for (const std::string_view known :
         {"init", "init_all_tables", "save", "gradients", "report_uninitialized_variables",
          "report_uninitialized_resources", "beta1_power", "beta2_power", "checkpoint_initializer",
          "VarIsInitializedOp", "IsVariableInitialized"})
        if (stem == known)
            return true;
    return false;
}

class HierarchyBuilder {
public:
    HierarchyBuilder(Hierarchy& hierarchy, const Moment& moment, const GraphIndex& index,
                     const NodeSet* shown)
        : m_hierarchy(hierarchy), m_tree(hierarchy.boxes), m_hosts(hierarchy.hosts),
          m_moment(moment), m_index(index), m_shown(shown) {
        for (NodeId id = 0; id < index.size(); ++id)
            m_nodes.push_back(&moment.node({index.graph(), id}));
        for (const auto& [since, scope] : moment.soFar(moment.graph(index.graph()).scopes))
            m_entered.insert(scope.path);
    }

    void build() {
        findHosts();
        findPaths();
        growTree();
        flattenLoneChildren();
        linkAndCount();
        if (m_hierarchy.model != nullptr)
            arrangeAsModel();
        else
            markAsides();
        groupCrowdedScopes(m_hierarchy, m_moment, m_index);
        linkAndCount();
    }

private:
    void arrangeAsModel() {
        setMachineryAside(m_hierarchy, m_moment);
        linkAndCount();
        moveWeightsToTheirLayers(m_hierarchy, m_index);
        groupIntoLayers(m_hierarchy, m_moment, m_index);
    }

    int nodeCount() const { return m_index.size(); }
    bool isShown(NodeId id) const { return !m_shown || (id < m_shown->size() && (*m_shown)[id]); }
    bool standsOut(NodeId id) const {
        return !m_index.awaitersOf(id).empty() ||
               !m_moment.bindingsOf({m_index.graph(), id}).empty();
    }

    /// Nameless constants are tucked into a consumer, and a runner's close ops into their queue.
    void findHosts() {
        m_hosts.assign(m_nodes.size(), noId);
        for (NodeId id = 0; id < nodeCount(); ++id) {
            if (!isShown(id))
                continue;
            const NodeAdded& node = *m_nodes[id];
            const auto& consumers = m_index.consumersOf(id);
            const auto consumer =
                std::ranges::find_if(consumers, [&](NodeId each) { return isShown(each); });
            m_hosts[id] = id;
            if (standsOut(id))
                continue;
            if (node.role == OpRole::Constant && consumer != consumers.end() &&
                m_nodes[*consumer]->role != OpRole::CloseQueue &&
                (consumers.size() == 1 || node.controlInputs.empty()))
                m_hosts[id] = *consumer;
            else if (node.role == OpRole::CloseQueue && node.controlInputs.empty() &&
                     m_nodes[node.inputs.at(0).node]->queue && isShown(node.inputs[0].node))
                m_hosts[id] = node.inputs[0].node;
        }
    }

    /// Ops that serve only to initialise a variable move under its name.
    void findPaths() {
        std::vector<NodeId> owners(m_nodes.size(), noId);
        m_paths.resize(m_nodes.size());
        for (NodeId id = nodeCount() - 1; id >= 0; --id) {
            const NodeAdded& node = *m_nodes[id];
            const auto& consumers = m_index.consumersOf(id);
            m_paths[id] = node.name;
            if (node.role == OpRole::Write && !node.inputs.empty() &&
                node.name == m_nodes[node.inputs[0].node]->name + "/Assign")
                owners[id] = node.inputs[0].node;
            const bool isPure = node.role == OpRole::Compute || node.role == OpRole::Random;
            if (!isPure || consumers.empty() || standsOut(id))
                continue;
            const NodeId owner = owners[consumers[0]];
            if (owner == noId ||
                std::ranges::any_of(consumers, [&](NodeId each) { return owners[each] != owner; }))
                continue;
            owners[id] = owner;
            const std::string& variable = m_nodes[owner]->name;
            const std::string outer = std::string(parentPath(variable)) + "/";
            if (!node.name.starts_with(variable + "/"))
                m_paths[id] = m_movedPaths.emplace_back(
                    variable + "/" +
                    node.name.substr(node.name.starts_with(outer) ? outer.size() : 0));
        }
    }

    int addToTree(BoxKind kind, std::string_view path, NodeId node, int parent) {
        const std::size_t known = m_tree[parent].path.size();
        const std::size_t start =
            path.size() == known ? path.rfind('/') + 1 : known + int{parent > 0};
        m_tree.push_back({kind, std::string(path), std::string(path.substr(start)), node});
        m_tree[parent].children.push_back(static_cast<int>(m_tree.size()) - 1);
        return m_tree[parent].children.back();
    }

    int scopeAt(std::string_view path) {
        if (const auto found = m_scopes.find(path); found != m_scopes.end())
            return found->second;
        int scope = 0;
        std::size_t end = 0;
        for (int depth = 0; depth < deepestScope && end != std::string::npos; ++depth) {
            end = path.find('/', end + 1);
            const std::string_view prefix = path.substr(0, end);
            const auto [entry, isNew] = m_scopes.try_emplace(prefix);
            if (isNew) {
                entry->second = addToTree(BoxKind::Scope, prefix, noId, scope);
                m_tree.back().isFoldable = true;
                m_tree.back().isEntered =
                    m_entered.contains(prefix) || m_entered.contains(stemOf(prefix));
            }
            scope = entry->second;
        }
        return scope;
    }

    void growTree() {
        m_tree.reserve(2 * m_nodes.size() + 1);
        m_tree.push_back({.isOpen = true});
        m_scopes[""] = 0;
        std::vector<int> parents(m_nodes.size());
        for (NodeId id = 0; id < nodeCount(); ++id)
            if (m_hosts[id] == id)
                parents[id] = scopeAt(parentPath(m_paths[id]));
        std::vector<int> leaves(m_nodes.size());
        for (NodeId id = 0; id < nodeCount(); ++id)
            if (m_hosts[id] == id)
                leaves[id] = addLeaf(id, parents[id]);
        for (NodeId id = 0; id < nodeCount(); ++id)
            if (m_hosts[id] != noId)
                m_tree[leaves[m_hosts[id]]].members.push_back(id);
    }

    /// An op with the name of a scope is that scope's result, and goes inside it.
    int addLeaf(NodeId id, int parent) {
        const BoxKind kind = m_nodes[id]->role == OpRole::Variable ? BoxKind::Variable
                             : m_nodes[id]->queue                  ? BoxKind::Queue
                                                                   : BoxKind::Op;
        const auto own = m_scopes.find(m_paths[id]);
        if (own != m_scopes.end() && kind != BoxKind::Queue) {
            m_tree[own->second].node = id;
            if (kind == BoxKind::Variable)
                m_tree[own->second].kind = kind;
            if (std::string title = titleOfCall(m_moment, *m_nodes[id]); !title.empty())
                m_tree[own->second].label = std::move(title);
        }
        return addToTree(kind, m_paths[id], id, own != m_scopes.end() ? own->second : parent);
    }

    /// A box round one child says no more than the child's longer name.
    void flattenLoneChildren() {
        for (auto scope = static_cast<int>(m_scopes.size()) - 1; scope > 0; --scope) {
            Box& outer = m_tree[scope];
            if (outer.children.size() != 1 || outer.isEntered)
                continue;
            Box inner = std::move(m_tree[outer.children[0]]);
            m_tree[outer.children[0]] = {};
            inner.label = inner.path == outer.path ? outer.label : outer.label + "/" + inner.label;
            outer = std::move(inner);
        }
    }

    /// Sets the parents, the leaves and the counts from the lists of children.
    void linkAndCount() {
        m_hierarchy.leaves.assign(m_nodes.size(), noId);
        m_order = {0};
        for (std::size_t next = 0; next < m_order.size(); ++next) {
            const int index = m_order[next];
            Box& box = m_tree[index];
            box.origin = index;
            box.nodeCount = static_cast<int>(box.members.size());
            box.obstacleCount = box.borrowedCount = 0;
            box.holdsData = std::ranges::any_of(box.members, [&](NodeId member) {
                const Model* model = m_hierarchy.model.get();
                return model != nullptr && model->map.partOf(member) == GraphPart::Model &&
                       model->map.carriesData(member);
            });
            for (const NodeId member : box.members) {
                m_hierarchy.leaves[member] = index;
                box.obstacleCount += int{!m_nodes[member]->obstacle.empty()};
                box.borrowedCount += int{isBorrowed(*m_nodes[member])};
            }
            for (const int child : box.children)
                m_tree[m_order.emplace_back(child)].parent = index;
        }
        for (auto box = m_order.rbegin(); *box != 0; ++box) {
            m_tree[m_tree[*box].parent].nodeCount += m_tree[*box].nodeCount;
            m_tree[m_tree[*box].parent].obstacleCount += m_tree[*box].obstacleCount;
            m_tree[m_tree[*box].parent].borrowedCount += m_tree[*box].borrowedCount;
            m_tree[m_tree[*box].parent].holdsData |= m_tree[*box].holdsData;
        }
    }

    /// An optimizer's scope is one that is largely updates or gradients. A model's scope may hold
    /// both too, if the program made the optimizer within it.
    void markAsides() {
        std::vector<int> asideNodes(m_tree.size());
        for (auto index = m_order.rbegin(); *index != 0; ++index) {
            Box& box = m_tree[*index];
            const NodeAdded* node = box.node != noId ? m_nodes[box.node] : nullptr;
            const bool updates = node && node->role == OpRole::Write &&
                                 node->type.find("Apply") != std::string::npos;
            const bool summarizes = node && node->type.ends_with("Summary");
            const bool isMostlyAside = box.isFoldable && box.kind == BoxKind::Scope &&
                                       !box.isEntered &&
                                       asideNodes[*index] * 10 >= box.nodeCount * 9;
            const bool isOptimizer =
                box.isFoldable && !box.isEntered &&
                std::ranges::any_of(box.children, [&](int child) {
                    return m_tree[child].label.starts_with("update_") && asideNodes[child] > 0;
                });
            box.isAside = isAsideName(box.label) || summarizes || isMostlyAside || isOptimizer;
            box.trains = isOptimizer || stemOf(box.label) == "gradients" ||
                         (box.isAside && std::ranges::any_of(box.children, [&](int child) {
                              return m_tree[child].trains;
                          }));
            asideNodes[*index] = box.isAside || updates ? box.nodeCount : asideNodes[*index];
            asideNodes[box.parent] += asideNodes[*index];
        }
    }

    Hierarchy& m_hierarchy;
    std::vector<Box>& m_tree; ///< Scopes come first.
    std::vector<NodeId>& m_hosts;
    const Moment& m_moment;
    const GraphIndex& m_index;
    const NodeSet* m_shown;
    std::vector<const NodeAdded*> m_nodes;
    std::set<std::string_view> m_entered;
    std::vector<std::string_view> m_paths; ///< Where each node goes in the tree.
    std::deque<std::string> m_movedPaths;
    std::unordered_map<std::string_view, int> m_scopes;
    std::vector<int> m_order; ///< Parents before their children.
};

} // namespace

Hierarchy::Hierarchy(const Moment& moment, const GraphIndex& index, const NodeSet* shown)
    : graph(index.graph()), isExcerpt(shown != nullptr) {
    HierarchyBuilder(*this, moment, index, shown).build();
}

Hierarchy::Hierarchy(const Moment& moment, const GraphIndex& index,
                     std::shared_ptr<const Model> model)
    : graph(index.graph()), model(std::move(model)) {
    HierarchyBuilder(*this, moment, index, nullptr).build();
}

int Hierarchy::addGroup(std::string path, std::string label, std::vector<int> children) {
    boxes.push_back({.path = std::move(path),
                     .label = std::move(label),
                     .children = std::move(children),
                     .isFoldable = true,
                     .isGroup = true});
    return static_cast<int>(boxes.size()) - 1;
}

std::vector<NodeId> Hierarchy::nodesUnder(int top) const {
    std::vector<NodeId> nodes;
    for (std::vector<int> pending{top}; !pending.empty();) {
        const Box& box = boxes[pending.back()];
        pending.pop_back();
        nodes.insert(nodes.end(), box.members.begin(), box.members.end());
        pending.insert(pending.end(), box.children.begin(), box.children.end());
    }
    return nodes;
}

int Hierarchy::find(const std::string& path) const {
    // A scope with one child has no box but the child's.
    const std::string prefix = path + "/";
    int inner = noId;
    for (int index = 1; index < boxes.size(); ++index) {
        if (boxes[index].path == path)
            return index;
        if (boxes[index].path.starts_with(prefix) && inner == noId)
            inner = index;
    }
    return inner;
}

} // namespace flowstep
