#pragma once

#include "engine/graph/collections.h"

namespace flowstep {

/// Told of each change to a graph, after it is made.
class GraphObserver {
public:
    virtual ~GraphObserver() = default;

    virtual void nodeAdded(const Node& node) = 0;
    virtual void nodeRewired(const Node& node) = 0;
    virtual void shapeSet(Output output) = 0;
    virtual void variableCreated(const Variable& variable, bool isShareable) = 0;
    virtual void variableReused(const Variable& variable, std::string_view nameScope) = 0;
    virtual void runnerCreated(const QueueRunner& runner) = 0;
    virtual void collected(std::string_view key, const CollectionItem& item) = 0;
};

} // namespace flowstep
