#pragma once

#include "engine/graph/node.h"

namespace flowstep {

struct QueueRunner;
struct Variable;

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
};

} // namespace flowstep
