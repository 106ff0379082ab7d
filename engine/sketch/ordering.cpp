#include "engine/sketch/ordering.h"

#include "engine/sketch/kinds.h"

#include <set>
#include <unordered_map>

namespace flowstep::sketch {
namespace {

/// Deeper scopes count as the one at this depth, which bounds the work for each block and edge.
constexpr std::size_t deepestOrdered = 8;
constexpr int mostCandidates = 32;

class BlockSorter {
public:
    explicit BlockSorter(const Sketch& sketch)
        : m_sketch(sketch), m_paths(sketch.idLimit()), m_users(sketch.idLimit()),
          m_pending(sketch.idLimit()) {
        const BlockIds ids = sketch.ids();
        std::unordered_map<std::string_view, int> numbers{{"", 0}};
        for (const BlockId id : ids) {
            const std::string_view name = sketch.at(id).name;
            m_paths[id] = {0};
            for (std::size_t end = name.find('/');
                 end != std::string_view::npos && m_paths[id].size() <= deepestOrdered;
                 end = name.find('/', end + 1))
                m_paths[id].push_back(
                    numbers.try_emplace(name.substr(0, end), numbers.size()).first->second);
        }
        m_scopes.resize(numbers.size());
        for (const BlockId id : ids)
            for (const Edge& edge : sketch.edgesInto(id))
                if (!closesLoop(sketch, edge)) {
                    m_users[edge.from.block].push_back(id);
                    count(edge.from.block, id, 1);
                }
        for (const BlockId id : ids)
            offer(id);
    }

    BlockIds run() {
        BlockIds order;
        std::vector<int> path{0};
        while (!m_scopes[0].ready.empty()) {
            const BlockId next = order.emplace_back(pick(path));
            path = m_paths[next];
            for (const int scope : path)
                m_scopes[scope].ready.erase(next);
            for (const BlockId user : m_users[next]) {
                count(next, user, -1);
                offer(user);
            }
        }
        order.insert(order.end(), m_runners.begin(), m_runners.end());
        return order;
    }

private:
    struct Scope {
        std::set<BlockId> ready;
        int edgesAwaited = 0; ///< From blocks outside it.
    };

    void count(BlockId source, BlockId user, int change) {
        m_pending[user] += change;
        const std::vector<int>& from = m_paths[source];
        for (std::size_t depth = 1; depth < m_paths[user].size(); ++depth)
            if (depth >= from.size() || from[depth] != m_paths[user][depth])
                m_scopes[m_paths[user][depth]].edgesAwaited += change;
    }

    void offer(BlockId id) {
        if (m_pending[id] > 0)
            return;
        if (m_sketch.at(id).type == compound::runner)
            m_runners.insert(id);
        else
            for (const int scope : m_paths[id])
                m_scopes[scope].ready.insert(id);
    }

    /// Stays in the innermost scope that has work, and opens none that must be left half done.
    BlockId pick(const std::vector<int>& path) const {
        std::size_t depth = path.size() - 1;
        while (m_scopes[path[depth]].ready.empty())
            --depth;
        const std::set<BlockId>& ready = m_scopes[path[depth]].ready;
        int tried = 0;
        for (const BlockId id : ready) {
            if (m_paths[id].size() == depth + 1 ||
                m_scopes[m_paths[id][depth + 1]].edgesAwaited == 0)
                return id;
            if (++tried == mostCandidates)
                break;
        }
        return *ready.begin();
    }

    const Sketch& m_sketch;
    std::vector<std::vector<int>> m_paths; ///< The scopes round each block, from the root.
    std::vector<BlockIds> m_users;
    std::vector<int> m_pending;
    std::vector<Scope> m_scopes;
    std::set<BlockId> m_runners;
};

} // namespace

bool closesLoop(const Sketch& sketch, const Edge& edge) {
    return edge.to.argument != Socket::control &&
           sketch.at(edge.from.block).type.ends_with("NextIteration") &&
           sketch.at(edge.to.block).type.ends_with("Merge");
}

BlockIds buildingOrder(const Sketch& sketch) {
    return BlockSorter(sketch).run();
}

bool dependsOn(const Sketch& sketch, BlockId block, BlockId source) {
    std::vector<bool> isSeen(sketch.idLimit());
    for (BlockIds pending{block}; !pending.empty();) {
        const BlockId id = pending.back();
        pending.pop_back();
        if (id == source)
            return true;
        if (isSeen[id])
            continue;
        isSeen[id] = true;
        for (const Edge& edge : sketch.edgesInto(id))
            if (!closesLoop(sketch, edge))
                pending.push_back(edge.from.block);
    }
    return false;
}

} // namespace flowstep::sketch
