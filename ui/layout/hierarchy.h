#pragma once

#include "engine/recording/model.h"

namespace flowstep {

enum class BoxKind : std::uint8_t { Op, Variable, Queue, Scope };

/// One thing to draw: a node with what is tucked into it, a folded scope, or an open one.
struct Box {
    BoxKind kind = BoxKind::Scope;
    std::string path;   ///< The name of its node or scope.
    std::string label;  ///< The same, within its parent.
    NodeId node = noId; ///< The op, variable or queue that it stands for.
    int parent = noId;
    std::vector<int> children;   ///< In an outline, only when it is open.
    std::vector<NodeId> members; ///< In an outline, only when it is not: every node that it holds.
    bool isFoldable = false;
    bool isOpen = false;
    bool isAside = false;   ///< Serves the graph as a whole, as `init` and optimizers do.
    bool trains = false;    ///< It is aside, as gradients or an optimizer.
    bool isGroup = false;   ///< A family or a page, and no scope of the graph.
    bool isEntered = false; ///< The program itself opened the scope.
    // These are set where the graph is drawn as a model.
    GraphPart part = GraphPart::Model; ///< Of a box that stands for a whole part.
    bool holdsData = false;            ///< Some of the model's data flows through it.
    bool holdsMostLayers = false;
    int repeats = 0;       ///< It stands for so many blocks that are built alike.
    int nodeCount = 0;     ///< With those of its children.
    int obstacleCount = 0; ///< Of those, the ones that cannot run.
    int borrowedCount = 0;
    int origin = noId; ///< Its place in the hierarchy.
};

/// A graph's nodes in nested boxes, all unfolded, of which none has too many children to read.
struct Hierarchy {
    /// With `shown`, it has only those nodes.
    Hierarchy(const Moment& moment, const GraphIndex& index, const NodeSet* shown = nullptr);
    /// As the layers of its model, with the machinery aside. The graph must have a model.
    Hierarchy(const Moment& moment, const GraphIndex& index, std::shared_ptr<const Model> model);

    /// Adds a group that is no scope of the graph. The caller makes it somebody's child.
    int addGroup(std::string path, std::string label, std::vector<int> children);
    std::vector<NodeId> nodesUnder(int top) const;
    /// `noId` if there is none. A scope comes before the op of the same name.
    int find(const std::string& path) const;

    GraphId graph;
    std::vector<Box> boxes;    ///< The root is the first.
    std::vector<int> leaves;   ///< The box of each node, or `noId` if it is not shown.
    std::vector<NodeId> hosts; ///< The node whose box each node is drawn in.
    bool isExcerpt = false;
    std::shared_ptr<const Model> model; ///< Null unless it is drawn as one.
};

} // namespace flowstep
