#pragma once

#include "engine/graph/node.h"
#include "engine/sketch/kinds.h"

#include <set>

namespace flowstep {
struct Variable;
}

namespace flowstep::sketch {

enum class BlockStatus : std::uint8_t {
    Finished,
    Unfinished, ///< It lacks something, or needs a block that is not finished.
    Faulty,     ///< Its inputs or settings do not fit together.
};

/// What has become of a block in the graph.
struct Part {
    BlockStatus status = BlockStatus::Unfinished;
    Message problem;
    const Node* node = nullptr; ///< What a run of the block runs. A queue runner has none.
    Outputs outputs;
    const Variable* variable = nullptr;
    int firstNode = 0; ///< It built the nodes from this id up to `endNode`.
    int endNode = 0;

    bool isFinished() const { return status == BlockStatus::Finished; }
};

/// The engine graph of a sketch's finished blocks.
class Assembly {
public:
    Assembly(Sketch sketch, const Kinds& kinds);

    const Sketch& sketch() const { return m_sketch; }
    const Kinds& kinds() const { return m_kinds; }
    const Graph& graph() const { return *m_graph; }
    const Part& part(BlockId id) const { return m_parts.at(id); }
    /// The finished blocks, as they were built.
    const BlockIds& order() const { return m_order; }
    /// Whether the Merge's value may change its shape from one iteration to the next.
    bool changesShape(BlockId merge) const { return m_changingMerges.contains(merge); }

    /// The tensor that an input gets from a wire. Null if its block is not finished.
    Output tensorAt(Wire wire, bool wantsRef = false) const;
    Nodes opsAt(const Wires& wires) const;

private:
    /// Returns false if it has learnt something for which the graph must be built again.
    bool build(const BlockIds& order);
    Part buildBlock(BlockId id);
    Part buildOp(BlockId id);
    bool closeLoops();

    Sketch m_sketch;
    const Kinds& m_kinds;
    std::shared_ptr<Graph> m_graph;
    std::vector<Part> m_parts;
    BlockIds m_order;
    std::map<BlockId, Part> m_ruledOut;
    std::set<BlockId> m_changingMerges;
    std::vector<Edge> m_backEdges;
};

} // namespace flowstep::sketch
