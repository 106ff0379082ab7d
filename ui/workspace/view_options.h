#pragma once

#include "engine/recording/graph_index.h"

#include <QString>

namespace flowstep {

enum class Colouring : std::uint8_t {
    None,
    Scope,
    Family,
    Device,
    // What the training has measured of each layer.
    WeightNorm,
    GradientNorm,
    UpdateRatio,
    IdleShare,
    // What the ops have cost.
    Time,
    Memory,
};

/// The answer to a question about the graph: some of its nodes, and a sentence.
struct Highlight {
    GraphId graph = noId;
    NodeSet nodes;         ///< Empty if the sentence is all.
    bool isolates = false; ///< The other nodes are hidden, and not just faint.
    QString sentence;      ///< Rich text.

    bool has(NodeId node) const { return node < nodes.size() && nodes[node]; }
};

/// How the graph differs from another, by node name.
struct Comparison {
    std::vector<std::string> added;
    std::map<std::string, QStringList> changed;
};

/// How the user has chosen to see the graph.
struct ViewOptions {
    bool isAcross = false; ///< Left to right, and not top down.
    Colouring colouring = Colouring::None;
    bool showsControlOnly = false;
    std::shared_ptr<const Highlight> highlight;
    std::shared_ptr<const Comparison> comparison;
    std::vector<std::string> racingOps; ///< The one that wins, and the one that loses.
    std::vector<NodeRef> pointedAt;     ///< By the page of a lesson.

    bool operator==(const ViewOptions&) const = default;
};

} // namespace flowstep
