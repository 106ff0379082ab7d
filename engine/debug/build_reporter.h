#pragma once

#include "engine/graph/graph_observer.h"
#include "engine/runtime/journal.h"

#include <set>

namespace flowstep {

/// Turns the changes to graphs into events.
class BuildReporter final : public GraphObserver {
public:
    explicit BuildReporter(Journal& journal) : m_journal(journal) {}

    void nodeAdded(const Node& node) override;
    void nodeRewired(const Node& node) override;
    void shapeSet(Output output) override;
    void variableCreated(const Variable& variable, bool isShareable) override;
    void variableReused(const Variable& variable, std::string_view nameScope) override;
    void runnerCreated(const QueueRunner& runner) override;
    void collected(std::string_view key, const CollectionItem& item) override;
    /// Tells of a graph that was built unobserved.
    void reportWhole(const Graph& graph);

private:
    event::NodeAdded describe(const Node& node);

    Journal& m_journal;
    std::set<std::string_view> m_explained;
};

} // namespace flowstep
