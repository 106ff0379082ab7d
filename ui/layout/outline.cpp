#include "ui/layout/outline.h"

#include <algorithm>
#include <set>
#include <unordered_map>
#include <utility>

namespace flowstep {
namespace {

using event::NodeAdded;

constexpr std::size_t boxesOpenedUnasked = 24;
constexpr std::size_t childrenBeforeFamilies = 40;
constexpr std::size_t smallestFamily = 5;
constexpr std::size_t pageSize = 120;

std::string parentPath(const std::string& path) {
    const std::size_t slash = path.rfind('/');
    return slash == std::string::npos ? std::string() : path.substr(0, slash);
}

std::string leafOf(const std::string& path) {
    return path.substr(path.rfind('/') + 1);
}

/// "conv" for "conv_12".
std::string stemOf(const std::string& name) {
    const std::size_t end = name.find_last_not_of("0123456789");
    return end != std::string::npos && end + 1 < name.size() && name[end] == '_'
               ? name.substr(0, end)
               : name;
}

bool isAsideName(const std::string& name) {
    const std::string stem = stemOf(name);
    return stem == "init" || stem == "save" || stem == "gradients" ||
           stem == "report_uninitialized_variables";
}

class OutlineBuilder {
public:
    OutlineBuilder(const Moment& moment, GraphId graph, const Folds& folds)
        : m_moment(moment), m_graph(graph), m_folds(folds) {
        for (NodeId id = 0; id < moment.nodeCount(graph); ++id)
            m_nodes.push_back(&moment.node({graph, id}));
        for (const auto& [since, scope] : moment.soFar(moment.graph(graph).scopes))
            m_entered.insert(scope.path);
    }

    Outline build() {
        findUses();
        findHosts();
        findPaths();
        growTree();
        flattenLoneChildren();
        for (std::size_t scope = 0, count = m_tree.size(); scope < count; ++scope)
            groupCrowded(static_cast<int>(scope));
        Outline outline = visibleBoxes();
        addLinks(outline);
        return outline;
    }

private:
    struct Uses {
        std::vector<NodeId> consumers;
        bool isAwaited = false;
    };

    int nodeCount() const { return static_cast<int>(m_nodes.size()); }
    bool isNamed(NodeId id) const { return !m_moment.bindingsOf({m_graph, id}).empty(); }
    bool isEntered(const std::string& path) const {
        return m_entered.contains(path) || m_entered.contains(stemOf(path));
    }

    void findUses() {
        m_uses.resize(m_nodes.size());
        for (const NodeAdded* node : m_nodes) {
            for (const Port& input : node->inputs)
                m_uses.at(input.node).consumers.push_back(node->ref.node);
            for (const NodeId control : node->controlInputs)
                m_uses.at(control).isAwaited = true;
        }
    }

    /// Nameless constants are tucked into a consumer, and a runner's close ops into their queue.
    void findHosts() {
        m_hosts.resize(m_nodes.size());
        for (NodeId id = 0; id < nodeCount(); ++id) {
            const NodeAdded& node = *m_nodes[id];
            const auto& consumers = m_uses[id].consumers;
            m_hosts[id] = id;
            if (isNamed(id) || m_uses[id].isAwaited)
                continue;
            if (node.role == OpRole::Constant && !consumers.empty() &&
                (consumers.size() == 1 || node.controlInputs.empty()))
                m_hosts[id] = consumers[0];
            else if (node.role == OpRole::CloseQueue && node.controlInputs.empty() &&
                     m_nodes[node.inputs.at(0).node]->role == OpRole::Queue)
                m_hosts[id] = node.inputs[0].node;
        }
    }

    /// Ops that serve only to initialise a variable move under its name.
    void findPaths() {
        std::vector<NodeId> owners(m_nodes.size(), noId);
        m_paths.resize(m_nodes.size());
        for (NodeId id = nodeCount() - 1; id >= 0; --id) {
            const NodeAdded& node = *m_nodes[id];
            const auto& consumers = m_uses[id].consumers;
            m_paths[id] = node.name;
            if (node.role == OpRole::Write && !node.inputs.empty() &&
                node.name == m_nodes[node.inputs[0].node]->name + "/Assign")
                owners[id] = node.inputs[0].node;
            const bool isPure = node.role == OpRole::Compute || node.role == OpRole::Random;
            if (!isPure || consumers.empty() || isNamed(id) || m_uses[id].isAwaited)
                continue;
            const NodeId owner = owners[consumers[0]];
            if (owner == noId || std::any_of(consumers.begin(), consumers.end(),
                                             [&](NodeId each) { return owners[each] != owner; }))
                continue;
            owners[id] = owner;
            const std::string& variable = m_nodes[owner]->name;
            const std::string outer = parentPath(variable) + "/";
            if (!node.name.starts_with(variable + "/"))
                m_paths[id] = variable + "/" +
                              node.name.substr(node.name.starts_with(outer) ? outer.size() : 0);
        }
    }

    int addToTree(Box box, int parent) {
        box.parent = parent;
        m_tree.push_back(std::move(box));
        const int index = static_cast<int>(m_tree.size()) - 1;
        m_tree[parent].children.push_back(index);
        return index;
    }

    int scopeAt(const std::string& path) {
        if (const auto found = m_scopes.find(path); found != m_scopes.end())
            return found->second;
        int scope = 0;
        for (std::size_t end = 0; end != std::string::npos;) {
            end = path.find('/', end + 1);
            const std::string prefix = path.substr(0, end);
            const auto [entry, isNew] = m_scopes.try_emplace(prefix);
            if (isNew)
                entry->second =
                    addToTree({.path = prefix, .label = leafOf(prefix), .isFoldable = true}, scope);
            scope = entry->second;
        }
        return scope;
    }

    void growTree() {
        m_tree.push_back({.isOpen = true});
        m_scopes[""] = 0;
        for (NodeId id = 0; id < nodeCount(); ++id)
            if (m_hosts[id] == id)
                scopeAt(parentPath(m_paths[id]));
        std::vector<int> leaves(m_nodes.size());
        for (NodeId id = 0; id < nodeCount(); ++id)
            if (m_hosts[id] == id)
                leaves[id] = addLeaf(id);
        for (NodeId id = 0; id < nodeCount(); ++id)
            m_tree[leaves[m_hosts[id]]].members.push_back(id);
    }

    /// An op with the name of a scope is that scope's result, and goes inside it.
    int addLeaf(NodeId id) {
        const std::string& path = m_paths[id];
        const OpRole role = m_nodes[id]->role;
        const BoxKind kind = role == OpRole::Variable ? BoxKind::Variable
                             : m_nodes[id]->queue     ? BoxKind::Queue
                                                      : BoxKind::Op;
        const auto own = m_scopes.find(path);
        if (own != m_scopes.end() && kind != BoxKind::Queue) {
            m_tree[own->second].node = id;
            if (kind == BoxKind::Variable)
                m_tree[own->second].kind = kind;
        }
        return addToTree({kind, path, leafOf(path), id},
                         own != m_scopes.end() ? own->second : scopeAt(parentPath(path)));
    }

    /// A box round one child says no more than the child's longer name.
    void flattenLoneChildren() {
        for (auto scope = static_cast<int>(m_scopes.size()) - 1; scope > 0; --scope) {
            Box& outer = m_tree[scope];
            if (outer.children.size() != 1 || isEntered(outer.path))
                continue;
            Box inner = std::move(m_tree[outer.children[0]]);
            m_tree[outer.children[0]] = {};
            inner.label = inner.path == outer.path ? outer.label : outer.label + "/" + inner.label;
            outer = std::move(inner);
        }
    }

    int addGroup(int scope, const std::string& label, std::vector<int> children) {
        Box group{.path = m_tree[scope].path + "/" + label, .label = label};
        group.children = std::move(children);
        group.isFoldable = true;
        return addToTree(std::move(group), scope);
    }

    /// Keeps one call of `dot` short: numbered siblings fold into families, and the rest into
    /// pages.
    void groupCrowded(int scope) {
        if (m_tree[scope].children.size() <= childrenBeforeFamilies)
            return;
        std::map<std::string, std::vector<int>> families;
        for (const int child : std::exchange(m_tree[scope].children, {}))
            families[stemOf(m_tree[child].label)].push_back(child);
        for (auto& [stem, family] : families) {
            auto& children = m_tree[scope].children;
            if (family.size() < smallestFamily)
                children.insert(children.end(), family.begin(), family.end());
            else
                cutIntoPages(addGroup(scope, stem + "_*", std::move(family)));
        }
        std::sort(m_tree[scope].children.begin(), m_tree[scope].children.end());
        cutIntoPages(scope);
    }

    void cutIntoPages(int scope) {
        if (m_tree[scope].children.size() <= pageSize)
            return;
        const std::vector<int> all = std::exchange(m_tree[scope].children, {});
        for (std::size_t first = 0; first < all.size(); first += pageSize) {
            const std::size_t last = std::min(first + pageSize, all.size());
            addGroup(scope, fmt::format("{}–{}", first + 1, last),
                     {all.begin() + first, all.begin() + last});
        }
    }

    std::vector<NodeId> nodesUnder(int top) const {
        std::vector<NodeId> nodes;
        for (std::vector<int> pending{top}; !pending.empty();) {
            const Box& box = m_tree[pending.back()];
            pending.pop_back();
            nodes.insert(nodes.end(), box.members.begin(), box.members.end());
            pending.insert(pending.end(), box.children.begin(), box.children.end());
        }
        return nodes;
    }

    bool isOptimizer(int scope) const {
        const std::vector<NodeId> nodes = nodesUnder(scope);
        return std::any_of(nodes.begin(), nodes.end(), [&](NodeId id) {
            return m_nodes[id]->role == OpRole::Write &&
                   m_nodes[id]->type.find("Apply") != std::string::npos;
        });
    }

    /// A library function's scope stays folded, unless it has a queue or a branch to show.
    bool deservesOpening(const Box& scope) const {
        if (scope.kind == BoxKind::Variable || scope.isAside)
            return false;
        return isEntered(scope.path) ||
               std::any_of(scope.children.begin(), scope.children.end(), [&](int child) {
                   const NodeId id = m_tree[child].node;
                   return m_tree[child].kind == BoxKind::Queue ||
                          (id != noId && m_nodes[id]->role == OpRole::Merge);
               });
    }

    /// Breadth first, so that outer scopes open before inner ones use up the room.
    Outline visibleBoxes() const {
        Outline outline{m_graph, {m_tree[0]}, {}, std::vector<int>(m_nodes.size())};
        std::vector<int> origins{0};
        std::size_t shown = m_tree[0].children.size();
        for (int index = 0; index < origins.size(); ++index) {
            Box& box = outline.boxes[index];
            const std::vector<int> children = std::exchange(box.children, {});
            box.isAside = isAsideName(box.label) || (box.isFoldable && !isEntered(box.path) &&
                                                     index > 0 && isOptimizer(origins[index]));
            if (box.isFoldable) {
                const auto choice = m_folds.find(box.path);
                box.isOpen = choice != m_folds.end()
                                 ? choice->second
                                 : deservesOpening(m_tree[origins[index]]) && !box.isAside &&
                                       shown + children.size() <= boxesOpenedUnasked;
                shown += box.isOpen && choice == m_folds.end() ? children.size() : 0;
            }
            if (!box.isOpen) {
                box.members = nodesUnder(origins[index]);
                for (const NodeId member : box.members)
                    outline.boxOfNode[member] = index;
                continue;
            }
            for (const int child : children) {
                outline.boxes[index].children.push_back(static_cast<int>(origins.size()));
                origins.push_back(child);
                outline.boxes.push_back(m_tree[child]);
                outline.boxes.back().parent = index;
            }
        }
        return outline;
    }

    LinkKind kindOf(const NodeAdded& node, std::size_t input) const {
        const NodeAdded& source = *m_nodes[node.inputs[input].node];
        if (node.role == OpRole::Write && input == 0)
            return LinkKind::Write;
        if (!source.queue)
            return LinkKind::Data;
        return node.role == OpRole::Enqueue || node.role == OpRole::Dequeue ? LinkKind::Item
                                                                            : LinkKind::Handle;
    }

    void addLinks(Outline& outline) const {
        std::map<std::tuple<int, int, LinkKind>, std::size_t> known;
        const auto add = [&](Port source, const NodeAdded& node, LinkKind kind) {
            int from = outline.boxOfNode[source.node];
            int to = outline.boxOfNode[node.ref.node];
            if (from == to)
                return;
            if (kind == LinkKind::Write || (kind == LinkKind::Item && node.role == OpRole::Enqueue))
                std::swap(from, to);
            const auto [entry, isNew] = known.try_emplace({from, to, kind}, outline.links.size());
            if (isNew)
                outline.links.push_back({from, to, kind, 0, source, node.ref.node});
            ++outline.links[entry->second].count;
        };
        for (const NodeAdded* node : m_nodes) {
            for (std::size_t index = 0; index < node->inputs.size(); ++index) {
                const Port& input = node->inputs[index];
                if (m_hosts[input.node] == input.node)
                    add(input, *node, kindOf(*node, index));
            }
            for (const NodeId control : node->controlInputs)
                add({control, 0}, *node, LinkKind::Control);
        }
    }

    const Moment& m_moment;
    GraphId m_graph;
    const Folds& m_folds;
    std::vector<const NodeAdded*> m_nodes;
    std::set<std::string> m_entered;
    std::vector<Uses> m_uses;
    std::vector<NodeId> m_hosts;      ///< The node whose box each node is drawn in.
    std::vector<std::string> m_paths; ///< Where each node goes in the tree.
    std::vector<Box> m_tree;          ///< Fully unfolded. Scopes come first.
    std::unordered_map<std::string, int> m_scopes;
};

} // namespace

Outline outlineOf(const Moment& moment, GraphId graph, const Folds& folds) {
    return OutlineBuilder(moment, graph, folds).build();
}

} // namespace flowstep
