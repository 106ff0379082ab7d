#pragma once

#include "engine/protocol/ids.h"

#include <string>
#include <vector>

namespace flowstep {

enum class OrderKind : std::uint8_t {
    Run,
    Initialize,
    Restore, ///< From the checkpoint at `path`.
    StartRunners,
    SaveGraph, ///< As text, to `path`. It takes no step.
};

struct FeedOrder {
    Port port;
    std::string value; ///< As the user wrote it.
};

/// Something that the user does by hand to a graph file, or to the graph of a program that is over.
struct Order {
    OrderKind kind = OrderKind::Run;
    GraphId graph = 0;
    SessionId session = noId; ///< If there is none, or it is closed, one is opened.
    std::vector<Port> fetches;
    std::vector<NodeId> targets;
    std::vector<FeedOrder> feeds;
    std::string path;
    bool allowsStandIns = false;
};

} // namespace flowstep
