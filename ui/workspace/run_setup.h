#pragma once

#include "engine/protocol/order.h"
#include "engine/recording/graph_index.h"

#include <QString>

#include <set>

namespace flowstep {

/// What the user has chosen for a run by hand. It goes by names, and so outlasts a restart.
struct RunSetup {
    /// A node's name, and one of its outputs.
    using TensorName = std::pair<std::string, int>;

    /// Each gives all its outputs. One with none is only run.
    std::vector<std::string> fetches;
    /// Fed beside the placeholders that the fetches need.
    std::set<TensorName> fed;
    std::map<TensorName, QString> values;
    bool allowsStandIns = false;

    QString valueOf(const TensorName& tensor) const;
    // These leave out the names that the graph lacks.
    std::vector<NodeId> fetchedNodes(const Moment& moment, const GraphIndex& index) const;
    std::vector<Port> chosenFeeds(const Moment& moment, const GraphIndex& index) const;
    /// The chosen ones and the placeholders.
    std::vector<Port> allFeeds(const Moment& moment, const GraphIndex& index) const;
    Order runOrder(const Moment& moment, const GraphIndex& index) const;

    bool operator==(const RunSetup&) const = default;
};

} // namespace flowstep
