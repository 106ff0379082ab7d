#pragma once

#include "ui/layout/hierarchy.h"

namespace flowstep {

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
    bool isIncidental =
        false; ///< In a model, it carries no data, but a weight, a shape or a setting.
};

/// A graph as it is to be drawn, with no geometry yet.
struct Outline {
    GraphId graph = noId;
    std::vector<Box> boxes; ///< The root is the first, and a parent comes before its children.
    std::vector<Link> links;
    std::vector<int> boxOfNode; ///< `noId` for a node that is not shown.
    bool isModel = false;
};

/// The scopes that the user has opened (true) or folded, by path. The rest open as room allows.
using Folds = std::map<std::string, bool>;

Outline outlineOf(const Moment& moment, const Hierarchy& hierarchy, const Folds& folds,
                  bool hasControlOnly = false);

/// Opens all that lies round a box of the hierarchy.
void unfoldAround(const Hierarchy& hierarchy, int box, Folds& folds);

} // namespace flowstep
