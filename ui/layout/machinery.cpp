#include "ui/layout/machinery.h"

#include <algorithm>
#include <set>
#include <utility>

namespace flowstep {
namespace {

std::string labelOfPart(GraphPart part) {
    constexpr std::array labels{"",         "(input pipeline)", "(gradients)", "(optimizer)",
                                "(upkeep)", "(other outputs)"};
    return labels[static_cast<int>(part)];
}

class PartSorter {
public:
    PartSorter(Hierarchy& hierarchy, const Moment& moment)
        : m_hierarchy(hierarchy), m_boxes(hierarchy.boxes), m_moment(moment),
          m_map(hierarchy.model->map) {}

    void sort() {
        std::vector<int> top;
        for (auto& [part, children] : childrenByPart(0, std::nullopt)) {
            if (part == GraphPart::Model) {
                top = std::move(children);
                continue;
            }
            // A single scope, such as "gradients" or "Adam", names its part well enough.
            const bool speaksForItself = children.size() == 1 && !m_boxes[children[0]].isGroup;
            const int box = speaksForItself
                                ? children[0]
                                : m_hierarchy.addGroup(labelOfPart(part), labelOfPart(part),
                                                       std::move(children));
            m_boxes[box].part = part;
            m_boxes[box].isAside = part != GraphPart::Pipeline;
            top.push_back(box);
        }
        m_boxes[0].children = std::move(top);
    }

private:
    GraphPart partOf(NodeId id) const {
        const GraphPart part = m_map.partOf(id);
        const bool isOfPipeline =
            part == GraphPart::Pipeline ||
            (part == GraphPart::Model && takesInput(m_moment.node({m_hierarchy.graph, id})));
        return !isOfPipeline                    ? part
               : m_moment.structure().graphFile ? GraphPart::Pipeline
                                                : GraphPart::Model;
    }

    /// Within a variable's box, what initializes it goes where the variable does.
    std::map<GraphPart, std::vector<int>> childrenByPart(int box,
                                                         std::optional<GraphPart> ofUpkeep) {
        if (m_boxes[box].kind == BoxKind::Variable)
            ofUpkeep = partOf(m_boxes[box].node);
        std::map<GraphPart, std::vector<int>> parts;
        for (const int child : std::exchange(m_boxes[box].children, {}))
            for (const auto& [part, piece] : split(child, ofUpkeep))
                parts[part].push_back(piece);
        return parts;
    }

    /// The scope itself stays with the model, or else with its largest part. The others get a copy.
    std::map<GraphPart, int> split(int box, std::optional<GraphPart> ofUpkeep) {
        if (m_boxes[box].children.empty()) {
            const GraphPart part = partOf(m_boxes[box].node);
            return {{part == GraphPart::Upkeep ? ofUpkeep.value_or(part) : part, box}};
        }
        std::map<GraphPart, std::vector<int>> parts = childrenByPart(box, ofUpkeep);
        const NodeId own = m_boxes[box].node;
        const GraphPart keeper = parts.contains(GraphPart::Model) ? GraphPart::Model
                                 : m_boxes[box].kind == BoxKind::Variable
                                     ? partOf(own)
                                     : std::ranges::max_element(parts, {}, [](const auto& part) {
                                           return part.second.size();
                                       })->first;
        if (own != noId && parts.size() > 1 && partOf(own) != keeper)
            m_boxes[box].node = noId;
        std::map<GraphPart, int> pieces;
        for (auto& [part, children] : parts)
            pieces[part] = part == keeper ? box : copyOf(box, part, std::move(children));
        m_boxes[box].children = std::move(parts[keeper]);
        return pieces;
    }

    int copyOf(int scope, GraphPart part, std::vector<int> children) {
        if (children.size() > 1)
            return m_hierarchy.addGroup(labelOfPart(part) + "/" + m_boxes[scope].path,
                                        m_boxes[scope].label, std::move(children));
        m_boxes[children[0]].label.insert(0, m_boxes[scope].label + "/");
        return children[0];
    }

    Hierarchy& m_hierarchy;
    std::vector<Box>& m_boxes;
    const Moment& m_moment;
    const ModelMap& m_map;
};

/// The oldest op of the model that takes the weight, or what is made of it, together with data.
NodeId firstUserOf(NodeId weight, const ModelMap& map, const GraphIndex& index) {
    constexpr std::size_t mostRelays = 64;
    // Ids grow along the edges, so the set is walked in the order of their age.
    std::set<NodeId> reached{weight};
    std::size_t relays = 0;
    for (const NodeId id : reached) {
        if (map.carriesData(id))
            return id;
        if (++relays > mostRelays)
            break;
        for (const NodeId user : index.consumersOf(id))
            if (map.partOf(user) == GraphPart::Model && user > id)
                reached.insert(user);
    }
    return noId;
}

} // namespace

void setMachineryAside(Hierarchy& hierarchy, const Moment& moment) {
    PartSorter(hierarchy, moment).sort();
}

void moveWeightsToTheirLayers(Hierarchy& hierarchy, const GraphIndex& index) {
    std::vector<Box>& boxes = hierarchy.boxes;
    const ModelMap& map = hierarchy.model->map;
    for (NodeId id = 0; id < index.size(); ++id) {
        if (map.weightBehind(id) != id || map.partOf(id) != GraphPart::Model)
            continue;
        int box = hierarchy.leaves[id];
        if (const int around = boxes[box].parent;
            boxes[around].kind == BoxKind::Variable && boxes[around].node == id)
            box = around;
        const NodeId user = firstUserOf(id, map, index);
        const int from = boxes[box].parent;
        if (user == noId || boxes[box].holdsData || boxes[from].isEntered)
            continue;
        const int to = boxes[hierarchy.leaves[user]].parent;
        int outer = to;
        while (outer > 0 && outer != from && outer != box)
            outer = boxes[outer].parent;
        if (outer > 0 || to == from)
            continue;
        boxes[to].children.push_back(box);
        boxes[box].parent = to;
        // A scope that held only weights goes with the last of them.
        for (int scope = from; std::erase(boxes[scope].children, box) > 0 &&
                               boxes[scope].children.empty() && scope > 0;) {
            box = std::exchange(scope, boxes[scope].parent);
            boxes[box] = {};
        }
    }
}

} // namespace flowstep
