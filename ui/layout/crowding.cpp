#include "ui/layout/crowding.h"
#include "engine/tensor/node_names.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace flowstep {
namespace {

constexpr std::size_t childrenBeforeUpkeep = 16;
constexpr std::size_t childrenBeforeFamilies = 40;
constexpr std::size_t mostChildren = 110;
constexpr std::size_t childrenBeforeAllFamilies = 400;
constexpr std::size_t smallestFamily = 5;
constexpr std::size_t pageSize = 40;

/// Each node's place in a depth-first walk from the deepest results, in which it follows its
/// inputs. So a weight comes just before the op that uses it, wherever the file has it.
std::vector<int> dependencyPlaces(const Moment& moment, const GraphIndex& index) {
    std::vector<int> depths(index.size());
    std::vector<std::vector<NodeId>> inputs(index.size());
    const auto isDeeper = [&](NodeId a, NodeId b) { return depths[a] > depths[b]; };
    for (NodeId id = 0; id < index.size(); ++id) {
        for (const Port& input : moment.node({index.graph(), id}).inputs)
            if (input.node < id)
                inputs[id].push_back(input.node);
        std::ranges::sort(inputs[id], isDeeper);
        depths[id] = inputs[id].empty() ? 0 : depths[inputs[id][0]] + 1;
    }
    std::vector<NodeId> starts(index.size());
    std::iota(starts.begin(), starts.end(), 0);
    std::ranges::stable_sort(starts, isDeeper);

    std::vector<int> places(index.size(), noId);
    std::vector<std::size_t> visited(index.size());
    int count = 0;
    for (const NodeId start : starts) {
        for (std::vector<NodeId> path{start}; !path.empty();) {
            const NodeId id = path.back();
            if (visited[id] < inputs[id].size()) {
                path.push_back(inputs[id][visited[id]++]);
                continue;
            }
            if (places[id] == noId)
                places[id] = count++;
            path.pop_back();
        }
    }
    return places;
}

class Grouper {
public:
    Grouper(Hierarchy& hierarchy, const Moment& moment, const GraphIndex& index)
        : m_hierarchy(hierarchy), m_boxes(hierarchy.boxes), m_moment(moment), m_index(index) {}

    void thin(int scope) {
        const bool isRootOfFile = scope == 0 && !m_moment.structure().graphPath.empty();
        if ((m_boxes[scope].children.size() > childrenBeforeUpkeep || isRootOfFile) &&
            !m_hierarchy.isExcerpt && m_hierarchy.model == nullptr)
            groupUpkeep(scope);
        groupFamiliesAndPages(scope);
    }

private:
    int addGroup(int scope, const std::string& label, std::vector<int> children) {
        const bool isAside =
            std::ranges::all_of(children, [&](int child) { return m_boxes[child].isAside; });
        const int group = m_hierarchy.addGroup(
            m_boxes[scope].path + (scope == 0 ? "" : "/") + label, label, std::move(children));
        m_boxes[group].isAside = isAside;
        m_boxes[scope].children.push_back(group);
        return m_boxes[scope].children.back();
    }

    /// Gradients and optimizers are set aside too, but are worth a box of their own.
    void groupUpkeep(int scope) {
        constexpr std::size_t smallestUpkeep = 2;
        std::vector<int> upkeep;
        std::vector<int> others;
        for (const int child : m_boxes[scope].children) {
            const Box& box = m_boxes[child];
            (box.isAside && !box.trains ? upkeep : others).push_back(child);
        }
        if (upkeep.size() < smallestUpkeep || others.empty())
            return;
        m_boxes[scope].children = std::move(others);
        groupFamiliesAndPages(addGroup(scope, "(upkeep)", std::move(upkeep)));
    }

    void groupFamiliesAndPages(int scope) {
        if (m_boxes[scope].children.size() <= childrenBeforeFamilies)
            return;
        std::vector<int> all = std::exchange(m_boxes[scope].children, {});
        sortByPlace(all);
        std::map<std::string, std::vector<int>> families; // Each as places in `all`.
        for (int place = 0; place < all.size(); ++place)
            families[std::string(stemOf(m_boxes[all[place]].label))].push_back(place);
        for (const auto& [stem, places] : families) {
            std::vector<int> family;
            for (const int place : places)
                family.push_back(all[place]);
            // Folding layers that alternate, as conv_* and relu_* do, would make cycles of a chain.
            const bool standsTogether = places.back() - places.front() < 2 * places.size();
            const bool isKin = standsTogether || m_boxes[family[0]].isAside ||
                               all.size() > childrenBeforeAllFamilies;
            if (isKin && family.size() >= smallestFamily && family.size() * 10 < all.size() * 9)
                cutIntoPages(addGroup(scope, stem + "_*", std::move(family)));
            else
                std::ranges::copy(family, std::back_inserter(m_boxes[scope].children));
        }
        sortByPlace(m_boxes[scope].children);
        cutIntoPages(scope);
    }

    /// By their first node, as a scope may also hold gradients, slots and initializers.
    void sortByPlace(std::vector<int>& boxes) {
        if (m_places.empty())
            m_places = dependencyPlaces(m_moment, m_index);
        std::vector<std::pair<int, int>> placed;
        for (const int box : boxes) {
            int first = m_index.size();
            for (const NodeId node : m_hierarchy.nodesUnder(box))
                if (m_hierarchy.hosts[node] == node)
                    first = std::min(first, m_places[node]);
            placed.emplace_back(first, box);
        }
        std::ranges::sort(placed);
        std::ranges::transform(placed, boxes.begin(), &std::pair<int, int>::second);
    }

    /// The children must be in their order.
    void cutIntoPages(int scope) {
        if (m_boxes[scope].children.size() <= mostChildren)
            return;
        std::vector<int> all;
        std::vector<int> aside;
        for (const int child : std::exchange(m_boxes[scope].children, {})) {
            const bool staysOut =
                m_boxes[child].isAside && !m_boxes[scope].isAside && aside.size() < smallestFamily;
            (staysOut ? aside : all).push_back(child);
        }
        addPages(scope, all);
        std::ranges::copy(aside, std::back_inserter(m_boxes[scope].children));
    }

    /// Very many pages make volumes, and so on. The depth grows with the logarithm.
    void addPages(int scope, std::span<const int> children) {
        constexpr std::size_t mostPages = 12;
        const std::size_t count = std::min((children.size() + pageSize - 1) / pageSize, mostPages);
        for (std::size_t page = 0; page < count; ++page) {
            const std::size_t first = page * children.size() / count;
            const auto part = children.subspan(first, (page + 1) * children.size() / count - first);
            const auto nameOf = [&](int box) {
                return m_boxes[box].label.substr(0, m_boxes[box].label.find('/'));
            };
            const std::string label = nameOf(part.front()) + " … " + nameOf(part.back());
            const int group = addGroup(scope, label, {part.begin(), part.end()});
            if (part.size() > mostChildren) {
                m_boxes[group].children.clear();
                addPages(group, part);
            }
        }
    }

    Hierarchy& m_hierarchy;
    std::vector<Box>& m_boxes;
    const Moment& m_moment;
    const GraphIndex& m_index;
    std::vector<int> m_places;
};

} // namespace

void groupCrowdedScopes(Hierarchy& hierarchy, const Moment& moment, const GraphIndex& index) {
    Grouper grouper(hierarchy, moment, index);
    for (int scope = 0, count = static_cast<int>(hierarchy.boxes.size()); scope < count; ++scope)
        grouper.thin(scope);
}

} // namespace flowstep
