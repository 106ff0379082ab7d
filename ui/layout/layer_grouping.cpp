#include "ui/layout/layer_grouping.h"

#include "ui/layout/box_labels.h"
#include "ui/layout/siblings.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace flowstep {
namespace {

/// So many layers can be read at once on a small screen.
constexpr int mostLayersInView = 32;
/// So few ops say more than the layers that they would make.
constexpr int fewOps = 8;
constexpr int longestPeriod = 16;

using Siblings = std::vector<Sibling>;

int countWithData(const Siblings& siblings) {
    return static_cast<int>(std::ranges::count_if(siblings, &Sibling::hasData));
}

class LayerGrouper {
public:
    LayerGrouper(Hierarchy& hierarchy, const Moment& moment, const GraphIndex& index)
        : m_hierarchy(hierarchy), m_boxes(hierarchy.boxes), m_moment(moment),
          m_map(hierarchy.model->map), m_survey(hierarchy, moment, index),
          m_isFile(moment.structure().graphFile.has_value()) {}

    void group() {
        if (m_map.hasLayers())
            arrangeChildren(0);
        if (m_map.hasLayers() && m_isFile)
            gatherLayers(0);
        while (m_isFile && dissolveOne()) {
        }
        if (m_map.hasLayers()) {
            condense(0);
            markMainScopes(0);
        } else if (m_isFile) {
            gatherReturns();
        }
    }

private:
    const event::NodeAdded& node(NodeId id) const { return m_moment.node({m_hierarchy.graph, id}); }
    bool isOp(int box) const { return m_boxes[box].children.empty(); }
    int weightsIn(int box) { return m_boxes[box].isAside ? 0 : m_survey.factsOf(box).weightCount; }
    /// A second tower tells nothing that the first does not.
    int ownWeightsIn(int box) {
        return weightsIn(box) > 0 && !m_survey.factsOf(box).sharesWeights ? weightsIn(box) : 0;
    }
    bool isCall(int box) const {
        return !isOp(box) && !m_boxes[box].isGroup &&
               node(m_boxes[box].node).type.ends_with("PartitionedCall");
    }

    bool isLoop(int scope) const {
        return std::ranges::any_of(m_boxes[scope].children, [&](int child) {
            return isOp(child) && node(m_boxes[child].node).role == OpRole::NextIteration;
        });
    }

    /// Whether it is one layer, however many weights it has.
    bool isOneLayer(int scope) {
        const LayerFacts& facts = m_survey.factsOf(scope);
        int ofChildren = 0;
        bool areOps = true;
        for (const int child : m_boxes[scope].children) {
            ofChildren += weightsIn(child);
            areOps &= isOp(child) || weightsIn(child) == 0;
        }
        return facts.weightCount < 2 || facts.kind == LayerKind::Attention || isLoop(scope) ||
               (isRecurrent(facts.kind) &&
                (ofChildren > facts.weightCount || (areOps && facts.weightCount <= 2)));
    }

    void arrangeChildren(int scope) {
        for (const int child : std::vector(m_boxes[scope].children)) {
            // The box of a layer tells what "pool1/MaxPool" is, so "pool1" is name enough.
            if (Box& box = m_boxes[child]; m_isFile && box.node != noId && !box.isAside &&
                                           m_map.carriesData(box.node) &&
                                           m_map.kindOf(box.node) != OpKind::Other)
                box.label.resize(std::min(box.label.rfind('/'), box.label.size()));
            if (isOp(child) || m_boxes[child].isAside || m_boxes[child].part == GraphPart::Pipeline)
                continue;
            if (isOneLayer(child) && !isCall(child))
                continue;
            arrangeChildren(child);
            condense(child);
        }
    }

    void condense(int scope) {
        gatherLayers(scope);
        if (countWithData(m_survey.childrenOf(scope)) > mostLayersInView)
            gatherBlocks(scope);
        // The layers of a program are there to be stepped and measured, one by one.
        if (m_isFile || countWithData(m_survey.childrenOf(scope)) > mostLayersInView / 2)
            gatherRepeats(scope);
        gatherStretches(scope);
    }

    /// Puts the boxes into a new one in their place.
    int gather(int scope, std::vector<int> members, const std::string& label, const char* mark) {
        const std::set<int> taken(members.begin(), members.end());
        std::erase_if(m_boxes[scope].children, [&](int child) { return taken.contains(child); });
        const std::string path = m_boxes[members.front()].path + mark;
        const int group = m_hierarchy.addGroup(path, label, std::move(members));
        m_boxes[group].node = m_survey.factsOf(group).output.node;
        m_boxes[scope].children.push_back(group);
        return group;
    }

    /// The labels of those with weights, or else of all.
    std::vector<std::string> labelsOf(const std::vector<int>& boxes) {
        const bool hasWeights =
            std::ranges::any_of(boxes, [&](int box) { return weightsIn(box) > 0; });
        std::vector<std::string> labels;
        for (const int box : boxes)
            if (!hasWeights || weightsIn(box) > 0)
                labels.push_back(m_boxes[box].label);
        return labels;
    }

    /// Whether it only finishes what comes before it, as a bias or an activation does.
    bool onlyFinishes(int box) {
        using enum LayerKind;
        const LayerKind kind = m_survey.factsOf(box).kind;
        if (!isOp(box))
            return kind == BatchNorm || kind == LayerNorm || kind == Dropout ||
                   kind == Activation || kind == Reshape || kind == Other;
        const OpKind op = m_map.kindOf(m_boxes[box].node);
        return weightsIn(box) == 0 && kind != Input && kind != LocalNorm &&
               (op < OpKind::Softmax || op > OpKind::Verdict) && op != OpKind::Pooling;
    }

    bool isPadding(int box) const {
        return isOp(box) && node(m_boxes[box].node).type.starts_with("Pad");
    }

    /// Whether it computes nothing, and is no scope that the author has named.
    bool onlyPassesOn(int box) {
        return (isOp(box) || m_boxes[box].isGroup) && m_survey.factsOf(box).operations == 0;
    }

    /// Gives each sibling with data the place of the one that begins its layer.
    std::vector<int> findLeaders(const Siblings& siblings) {
        std::vector<int> leaders(siblings.size());
        std::iota(leaders.begin(), leaders.end(), 0);
        const int count = countWithData(siblings);
        const bool isCrowded = std::ranges::count_if(siblings, [&](const Sibling& each) {
                                   return each.hasData() && !isOp(each.box);
                               }) > mostLayersInView * 2 / 3;
        for (int place = 0; place < count; ++place) {
            std::set<int> sources;
            for (const int source : siblings[place].sources)
                sources.insert(source == Sibling::outside ? source : leaders[source]);
            if (sources.size() != 1 || *sources.begin() == Sibling::outside ||
                *sources.begin() > place || !onlyFinishes(siblings[place].box) ||
                isPadding(siblings[place].box))
                continue;
            const int leader = siblings[*sources.begin()].box;
            if (count <= fewOps && !isOp(leader) && isOp(siblings[place].box))
                continue;
            const bool isLoose = isOp(leader) || isOp(siblings[place].box);
            if (m_survey.factsOf(leader).kind != LayerKind::Input &&
                (onlyPassesOn(siblings[place].box) ||
                 (weightsIn(leader) <= 2 && (isLoose || isCrowded))))
                leaders[place] = *sources.begin();
        }
        // Padding prepares the next layer. It is no part of the result of the last.
        for (int place = 0; place < count; ++place)
            if (const std::set<int>& users = siblings[place].users;
                isPadding(siblings[place].box) && users.size() == 1 && *users.begin() < count)
                leaders[place] = leaders[*users.begin()];
        joinLooseEnds(siblings, leaders);
        return leaders;
    }

    /// A loss or an accuracy gathers several short chains of ops, and they are one thing.
    void joinLooseEnds(const Siblings& siblings, std::vector<int>& leaders) {
        const auto isLight = [&](int leader) {
            const int box = siblings[leader].box;
            return isOp(box) &&
                   (onlyFinishes(box) || m_map.kindOf(m_boxes[box].node) == OpKind::Loss ||
                    m_map.kindOf(m_boxes[box].node) == OpKind::Verdict);
        };
        const int count = countWithData(siblings);
        std::vector<std::set<int>> users(count);
        for (int place = 0; place < count; ++place)
            for (const int source : siblings[place].sources)
                if (source != Sibling::outside && leaders[source] != leaders[place])
                    users[leaders[source]].insert(leaders[place]);
        std::vector<int> joined(count);
        for (int place = count - 1; place >= 0; --place) {
            std::set<int> next;
            for (const int user : users[place])
                next.insert(user > place ? joined[user] : place);
            const bool joins = next.size() == 1 && isLight(place) && isLight(*next.begin()) &&
                               m_map.kindOf(siblings[place].firstOp) != OpKind::Sum &&
                               m_map.kindOf(siblings[place].firstOp) != OpKind::Concatenation;
            joined[place] = joins ? *next.begin() : place;
        }
        for (int place = 0; place < count; ++place)
            leaders[place] = joined[leaders[place]];
    }

    /// Weights and other helpers go to the first layer that uses them. What is fed stays in sight,
    /// and so does a write to a variable while there is room.
    void findHosts(const Siblings& siblings, std::vector<int>& leaders) {
        const int count = countWithData(siblings);
        std::vector<bool> isHosted(siblings.size());
        std::vector<std::vector<int>> helpers(siblings.size());
        for (int place = count; place < std::ssize(siblings); ++place)
            if (const Box& box = m_boxes[siblings[place].box];
                node(box.node).role != OpRole::Placeholder && box.kind != BoxKind::Queue &&
                box.part != GraphPart::Pipeline && !holdsQueue(siblings[place].box) &&
                (node(box.node).role != OpRole::Write || count > fewOps))
                for (const int user : siblings[place].users)
                    helpers[user].push_back(place);
        for (int host = 0; host < count; ++host)
            for (std::vector<int> pending = helpers[host]; !pending.empty();) {
                const int helper = pending.back();
                pending.pop_back();
                if (isHosted[helper])
                    continue;
                isHosted[helper] = true;
                leaders[helper] = leaders[host];
                pending.insert(pending.end(), helpers[helper].begin(), helpers[helper].end());
            }
    }

    bool holdsQueue(int box) const {
        return std::ranges::any_of(m_hierarchy.nodesUnder(box), [&](NodeId id) {
            return m_map.partOf(id) == GraphPart::Pipeline;
        });
    }

    /// The member that tells most of what a layer does.
    int namesakeOf(int leader, const std::vector<int>& members) {
        if (!isOp(leader) || weightsIn(leader) > 0)
            return leader;
        const auto found = std::ranges::find_if(members, [&](int member) {
            const LayerFacts& facts = m_survey.factsOf(member);
            return facts.hasLoss || facts.kind == LayerKind::Spectrum ||
                   (facts.parameters > 0 && facts.operations > 0);
        });
        return found != members.end() ? *found : leader;
    }

    void gatherLayers(int scope) {
        const Siblings siblings = m_survey.childrenOf(scope);
        if (std::ranges::all_of(
                siblings, [&](const Sibling& each) { return isOp(each.box) || !each.hasData(); }) &&
            siblings.size() <= fewOps)
            return;
        std::vector<int> leaders = findLeaders(siblings);
        findHosts(siblings, leaders);
        std::map<int, std::vector<int>> layers;
        std::map<int, int> partsWithData;
        for (int place = 0; place < std::ssize(siblings); ++place) {
            layers[leaders[place]].push_back(siblings[place].box);
            partsWithData[leaders[place]] +=
                int{siblings[place].hasData() &&
                    (leaders[place] == place || !onlyPassesOn(siblings[place].box))};
        }
        for (auto& [leader, members] : layers) {
            const int first = siblings[leader].box;
            if (members.size() == 1)
                continue;
            if (partsWithData[leader] > 1 || isOp(first)) {
                const std::string label = m_boxes[namesakeOf(first, members)].label;
                gather(scope, std::move(members), label, " …");
                continue;
            }
            std::erase(members, first);
            for (const int helper : members)
                std::erase(m_boxes[scope].children, helper);
            std::ranges::copy(members, std::back_inserter(m_boxes[first].children));
        }
    }

    /// A block ends where all that later layers need comes from one box.
    void gatherBlocks(int scope) {
        const Siblings siblings = m_survey.childrenOf(scope);
        const int count = countWithData(siblings);
        std::vector<int> lastUser(count);
        for (int place = 0; place < count; ++place)
            for (const int source : siblings[place].deepSources)
                if (source != Sibling::outside)
                    lastUser[source] = std::max(lastUser[source], place);
        std::vector<int> block;
        for (int place = 0, reach = 0; place < count; ++place) {
            if (!siblings[place].isPastWeights)
                continue;
            block.push_back(siblings[place].box);
            if (reach <= place) {
                if (block.size() > 2 && 2 * std::ssize(block) <= count)
                    gather(scope, block, sharedLabel(labelsOf(block)), " (block)");
                block.clear();
            }
            reach = std::max(reach, lastUser[place]);
        }
    }

    /// How often the `period` siblings from `first` on come again, one stretch after the other.
    int countRepeats(const Siblings& siblings, int count, int first, int period) {
        const auto isAlike = [&](int place) {
            return m_survey.factsOf(siblings[place].box).fingerprint ==
                       m_survey.factsOf(siblings[place - period].box).fingerprint &&
                   m_boxes[siblings[place].box].repeats ==
                       m_boxes[siblings[place - period].box].repeats;
        };
        int end = first + period;
        while (end < count && isAlike(end))
            ++end;
        // Layers side by side, such as the query, the key and the value, each have their own
        // meaning.
        const auto follows = [&](int start) {
            return std::ranges::any_of(
                std::span(siblings).subspan(start, period), [&](const Sibling& each) {
                    return std::ranges::any_of(each.sources, [&](int source) {
                        return start - period <= source && source < start;
                    });
                });
        };
        int repeats = 1;
        while (first + (repeats + 1) * period <= end && follows(first + repeats * period))
            ++repeats;
        return repeats;
    }

    void gatherRepeats(int scope) {
        const Siblings siblings = m_survey.childrenOf(scope);
        const int count = countWithData(siblings);
        for (int first = 0; first < count; ++first) {
            for (int period = 1, weights = 0;
                 period <= longestPeriod && first + 2 * period <= count; ++period) {
                weights += weightsIn(siblings[first + period - 1].box);
                const int repeats = weightsIn(siblings[first].box) > 0
                                        ? countRepeats(siblings, count, first, period)
                                        : 1;
                if (repeats < 2 || repeats * weights < 3 ||
                    (repeats < 3 && period > 1 && count <= mostLayersInView / 2))
                    continue;
                gatherSeries(
                    scope,
                    std::span(siblings).subspan(first, static_cast<std::size_t>(repeats) * period),
                    period);
                first += repeats * period - 1;
                break;
            }
        }
    }

    void gatherSeries(int scope, std::span<const Sibling> siblings, int period) {
        std::vector<int> blocks;
        for (; !siblings.empty(); siblings = siblings.subspan(period)) {
            std::vector<int> members;
            for (const Sibling& sibling : siblings.first(period))
                members.push_back(sibling.box);
            blocks.push_back(
                period == 1 ? members[0]
                            : gather(scope, members, sharedLabel(labelsOf(members)), " (block)"));
        }
        const int series = gather(scope, blocks, labelOfSeries(labelsOf(blocks)), " (repeated)");
        m_boxes[series].repeats = static_cast<int>(blocks.size());
    }

    /// The last resort: neighbours in the order of the flow go together.
    void gatherStretches(int scope) {
        const Siblings siblings = m_survey.childrenOf(scope);
        std::vector<int> layers;
        for (const Sibling& sibling : siblings)
            if (sibling.isPastWeights)
                layers.push_back(sibling.box);
        constexpr std::size_t mostLeftAlone = mostLayersInView + mostLayersInView / 4;
        const std::size_t length = (layers.size() + mostLayersInView - 1) / mostLayersInView;
        for (std::size_t first = 0; layers.size() > mostLeftAlone && first + 1 < layers.size();
             first += length) {
            const auto part =
                std::span(layers).subspan(first, std::min(length, layers.size() - first));
            const std::vector<int> members(part.begin(), part.end());
            gather(scope, members, labelOfStretch(labelsOf(members)), " (stretch)");
        }
    }

    /// Whether opening it shows several layers, at once or further in.
    bool holdsLayers(int box) {
        if (isOp(box) || m_boxes[box].repeats > 0 || m_boxes[box].isAside ||
            m_boxes[box].part == GraphPart::Pipeline || isOneLayer(box))
            return false;
        std::vector<int> weighted = m_boxes[box].children;
        std::erase_if(weighted, [&](int child) { return weightsIn(child) == 0; });
        return weighted.size() > 1 || (weighted.size() == 1 && (m_boxes[weighted[0]].repeats > 0 ||
                                                                holdsLayers(weighted[0])));
    }

    int weightsOfChildren(int scope) {
        int total = 0;
        for (const int child : m_boxes[scope].children)
            total += ownWeightsIn(child);
        return total;
    }

    /// A block with a shortcut or with branches is worth a box, and a mere chain is not.
    bool fitsAsChain(int box, int room) {
        const Siblings inner = m_survey.childrenOf(box);
        const bool isBidirectional = isRecurrent(m_survey.factsOf(box).kind) && weightsIn(box) == 2;
        return !m_boxes[box].isGroup && !isBidirectional && countWithData(inner) - 1 <= room &&
               std::ranges::none_of(inner, [&](const Sibling& each) {
                   return each.deepSources.size() > 1 &&
                          m_survey.factsOf(each.box).kind != LayerKind::Loss;
               });
    }

    /// Replaces a child of the root by its own children. The largest goes first.
    bool dissolveOne() {
        const int room = mostLayersInView - countWithData(m_survey.childrenOf(0));
        const int total = weightsOfChildren(0);
        std::vector<int> candidates = m_boxes[0].children;
        std::ranges::stable_sort(candidates, std::greater(),
                                 [&](int box) { return ownWeightsIn(box); });
        for (const int box : candidates) {
            if (ownWeightsIn(box) == 0 && total > 0)
                break;
            const bool isMain = 2 * weightsIn(box) > total || total == 0;
            const bool wrapsCall = m_boxes[box].isGroup && m_boxes[box].repeats == 0 &&
                                   isCall(m_boxes[box].children.front());
            const bool isWrapper = isMain && !m_boxes[box].isAside && (isCall(box) || wrapsCall);
            if (!isWrapper && !(holdsLayers(box) && (isMain || fitsAsChain(box, room))))
                continue;
            const bool isNearlyAll = 5 * weightsIn(box) >= 4 * total;
            const Box gone = std::exchange(m_boxes[box], {});
            std::erase(m_boxes[0].children, box);
            for (const int child : gone.children) {
                if (!isWrapper && !isNearlyAll)
                    m_boxes[child].label.insert(0, gone.label + "/");
                m_boxes[0].children.push_back(child);
            }
            return true;
        }
        return false;
    }

    /// The ops by which nested calls hand their results out are one box, named for the outermost.
    void gatherReturns() {
        std::vector<int> members;
        std::string title;
        for (const Sibling& sibling : m_survey.childrenOf(0)) {
            const event::NodeAdded& op = node(m_boxes[sibling.box].node);
            const std::string call = titleOfCall(m_moment, op);
            if (isOp(sibling.box) && op.name.find("PartitionedCall") != std::string::npos &&
                (!call.empty() || op.type == "Identity" || op.type == "NoOp")) {
                members.push_back(sibling.box);
                title = call.empty() ? title : call;
            }
        }
        if (members.size() > 1 && !title.empty())
            gather(0, std::move(members), title, " …");
    }

    /// A program's scopes are its author's, so they stay, and open where they hold most layers.
    void markMainScopes(int scope) {
        const int total = weightsOfChildren(scope);
        for (const int child : m_boxes[scope].children)
            if (2 * ownWeightsIn(child) > total && holdsLayers(child)) {
                m_boxes[child].holdsMostLayers = true;
                markMainScopes(child);
            }
    }

    Hierarchy& m_hierarchy;
    std::vector<Box>& m_boxes;
    const Moment& m_moment;
    const ModelMap& m_map;
    SiblingSurvey m_survey;
    bool m_isFile;
};

} // namespace

void groupIntoLayers(Hierarchy& hierarchy, const Moment& moment, const GraphIndex& index) {
    LayerGrouper(hierarchy, moment, index).group();
}

} // namespace flowstep
