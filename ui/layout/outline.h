#pragma once

#include "engine/recording/moment.h"

namespace flowstep {

enum class BoxKind : std::uint8_t { Op, Variable, Queue, Scope };

/// One thing to draw: a node with what is tucked into it, a folded scope, or an open one.
struct Box {
    BoxKind kind = BoxKind::Scope;
    std::string path;   ///< The name of its node or scope.
    std::string label;  ///< The same, within its parent.
    NodeId node = noId; ///< The op, variable or queue that it stands for.
    int parent = noId;
    std::vector<int> children;   ///< Only when it is open.
    std::vector<NodeId> members; ///< Only when it is not: every node that it holds.
    bool isFoldable = false;
    bool isOpen = false;
    bool isAside = false; ///< Serves the graph as a whole, as `init` and optimizers do.
};

enum class LinkKind : std::uint8_t {
    Data,
    Control,
    Write,  ///< From an op to the variable that it changes.
    Item,   ///< From an enqueue to its queue, or from the queue to a dequeue.
    Handle, ///< From a queue to any other op that uses it.
};

/// All edges of one kind from one box to another. Neither is open.
struct Link {
    int from = noId;
    int to = noId;
    LinkKind kind = LinkKind::Data;
    int count = 0;
    // The first of its edges, as the graph has it.
    Port source;
    NodeId consumer = noId;
};

/// A graph as it is to be drawn, with no geometry yet.
struct Outline {
    GraphId graph = noId;
    std::vector<Box> boxes; ///< The root is the first, and a parent comes before its children.
    std::vector<Link> links;
    std::vector<int> boxOfNode;
};

/// The scopes that the user has opened (true) or folded, by path. The rest open as room allows.
using Folds = std::map<std::string, bool>;

Outline outlineOf(const Moment& moment, GraphId graph, const Folds& folds);

} // namespace flowstep
