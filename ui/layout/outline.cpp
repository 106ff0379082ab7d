#include "ui/layout/outline.h"

#include "ui/layout/stages.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace flowstep {
namespace {

using event::NodeAdded;

constexpr std::size_t boxesOpenedUnasked = 24;
constexpr int nodesOfSmallExcerpt = 24;
/// A first view with fewer boxes than this tells nothing, so the next scope opens however large.
constexpr std::size_t fewestBoxes = 4;

class OutlineBuilder {
public:
    OutlineBuilder(const Moment& moment, const Hierarchy& hierarchy, const Folds& folds)
        : m_moment(moment), m_hierarchy(hierarchy), m_tree(hierarchy.boxes), m_folds(folds),
          m_isFile(!moment.structure().graphPath.empty()) {}

    Outline build(bool hasControlOnly) {
        Outline outline = visibleBoxes();
        addLinks(outline, hasControlOnly);
        return outline;
    }

private:
    const NodeAdded& node(NodeId id) const { return m_moment.node({m_hierarchy.graph, id}); }

    int mainNodesOf(const Box& scope) const {
        int count = scope.nodeCount;
        for (const int child : scope.children)
            count -= m_tree[child].isAside ? m_tree[child].nodeCount : 0;
        return count;
    }

    std::size_t mainChildrenOf(const Box& scope) const {
        return std::ranges::count_if(scope.children,
                                     [&](int child) { return !m_tree[child].isAside; });
    }

    /// A library function's scope stays folded, unless it has a queue or a branch to show. A file
    /// does not tell which scopes its author made, and there the one with most of the model opens.
    bool deservesOpening(const Box& scope) const {
        if (scope.kind == BoxKind::Variable)
            return false;
        if (scope.isAside || scope.isGroup)
            return false;
        if (m_hierarchy.model != nullptr && m_hierarchy.model->map.hasLayers())
            return !m_isFile &&
                   std::ranges::any_of(
                       m_hierarchy.nodesUnder(scope.origin),
                       [&](NodeId member) { return node(member).queue.has_value(); }) &&
                   (scope.isEntered || std::ranges::any_of(scope.children, [&](int child) {
                        return m_tree[child].kind == BoxKind::Queue;
                    }));
        return scope.isEntered || (m_isFile && mainNodesOf(scope) * 2 > mainNodesOf(m_tree[0])) ||
               std::ranges::any_of(scope.children, [&](int child) {
                   return m_tree[child].kind == BoxKind::Queue ||
                          node(m_tree[child].node).role == OpRole::Merge;
               });
    }

    bool opensUnasked(const Box& scope) {
        if (m_hierarchy.isExcerpt && m_tree[0].nodeCount <= nodesOfSmallExcerpt)
            return scope.kind != BoxKind::Variable;
        if (scope.holdsMostLayers)
            return true;
        if (!deservesOpening(scope) || (m_shown + scope.children.size() > boxesOpenedUnasked &&
                                        !(m_isFile && m_mainShown < fewestBoxes)))
            return false;
        m_shown += scope.children.size();
        m_mainShown += mainChildrenOf(scope) - int{m_mainShown > 0};
        return true;
    }

    /// Breadth first, so that outer scopes open before inner ones use up the room.
    Outline visibleBoxes() {
        Outline outline{
            m_hierarchy.graph, {m_tree[0]}, {}, std::vector<int>(m_hierarchy.leaves.size(), noId)};
        outline.isModel = m_hierarchy.model != nullptr;
        m_shown = m_tree[0].children.size();
        m_mainShown = mainChildrenOf(m_tree[0]);
        for (int index = 0; index < outline.boxes.size(); ++index) {
            Box& box = outline.boxes[index];
            const std::vector<int> children = std::exchange(box.children, {});
            if (box.isFoldable) {
                // What the user chooses for one scope must not open or fold another.
                const bool opens = opensUnasked(m_tree[box.origin]);
                const auto choice = m_folds.find(box.path);
                box.isOpen = choice != m_folds.end() ? choice->second : opens;
            }
            if (!box.isOpen) {
                box.members = m_hierarchy.nodesUnder(box.origin);
                for (const NodeId member : box.members)
                    outline.boxOfNode[member] = index;
                continue;
            }
            for (const int child : children) {
                outline.boxes[index].children.push_back(static_cast<int>(outline.boxes.size()));
                outline.boxes.push_back(m_tree[child]);
                outline.boxes.back().parent = index;
            }
        }
        return outline;
    }

    LinkKind kindOf(const NodeAdded& consumer, std::size_t input) const {
        if (consumer.role == OpRole::Write && input == 0)
            return LinkKind::Write;
        const NodeAdded& source = node(consumer.inputs[input].node);
        if (linksStages(source, consumer))
            return LinkKind::Item;
        if (source.role != OpRole::Queue)
            return LinkKind::Data;
        return consumer.role == OpRole::Enqueue || consumer.role == OpRole::Dequeue
                   ? LinkKind::Item
                   : LinkKind::Handle;
    }

    void addLinks(Outline& outline, bool hasControlOnly) const {
        std::unordered_map<std::int64_t, std::size_t> known;
        const int* boxOf = outline.boxOfNode.data();
        const auto add = [&](Port source, const NodeAdded& consumer, LinkKind kind) {
            int from = boxOf[source.node];
            int to = boxOf[consumer.ref.node];
            if (kind == LinkKind::Write ||
                (consumer.type == "MakeIterator" && isIterator(node(source.node))) ||
                (kind == LinkKind::Item && consumer.role == OpRole::Enqueue))
                std::swap(from, to);
            const bool isIncidental = outline.isModel && kind == LinkKind::Data &&
                                      !m_hierarchy.model->map.carriesData(source.node);
            const std::int64_t key = std::int64_t{from} << 32 | std::int64_t{to} << 4 |
                                     int{isIncidental} << 3 | static_cast<int>(kind);
            const auto [entry, isNew] = known.try_emplace(key, outline.links.size());
            if (isNew)
                outline.links.push_back(
                    {from, to, kind, 0, source, consumer.ref.node, isIncidental});
            ++outline.links[entry->second].count;
        };
        for (NodeId id = 0; id < outline.boxOfNode.size(); ++id) {
            if (boxOf[id] == noId)
                continue;
            const NodeAdded& consumer = node(id);
            const auto isElsewhere = [&](NodeId source) {
                return boxOf[source] != noId && boxOf[source] != boxOf[id];
            };
            for (std::size_t index = 0; index < consumer.inputs.size() && !hasControlOnly;
                 ++index) {
                const Port& input = consumer.inputs[index];
                if (isElsewhere(input.node) && m_hierarchy.hosts[input.node] == input.node)
                    add(input, consumer, kindOf(consumer, index));
            }
            for (const NodeId control : consumer.controlInputs)
                if (isElsewhere(control))
                    add({control, 0}, consumer, LinkKind::Control);
        }
    }

    const Moment& m_moment;
    const Hierarchy& m_hierarchy;
    const std::vector<Box>& m_tree;
    const Folds& m_folds;
    bool m_isFile;
    std::size_t m_shown = 0;
    std::size_t m_mainShown = 0; ///< Without those that are set aside or open.
};

} // namespace

Outline outlineOf(const Moment& moment, const Hierarchy& hierarchy, const Folds& folds,
                  bool hasControlOnly) {
    Outline outline = OutlineBuilder(moment, hierarchy, folds).build(hasControlOnly);
    // In an excerpt, the edges of `init` or of an optimizer are what was asked for.
    for (Box& box : outline.boxes)
        box.isAside &= !hierarchy.isExcerpt;
    return outline;
}

void unfoldAround(const Hierarchy& hierarchy, int box, Folds& folds) {
    for (box = hierarchy.boxes[box].parent; box > 0; box = hierarchy.boxes[box].parent)
        folds[hierarchy.boxes[box].path] = true;
}

} // namespace flowstep
