#pragma once

#include "engine/graph/node.h"

namespace flowstep {

class Builder;

/// A branch of a cond, or a loop, while it is being built and afterwards.
class ControlFlowContext {
public:
    virtual ~ControlFlowContext() = default;

    /// Called for each node that is about to be built in the context, within that node's name
    /// scope. Routes its outer inputs through Switch or Enter nodes, and ties it to the pivot if
    /// need be.
    virtual void admit(Builder& builder, NodeSpec& node) = 0;
    /// Whether it is a loop or lies in one, so that its tensors have a value in each iteration.
    virtual bool isInLoop() const = 0;
};

/// Fails with ValueError if the node is in a loop. It is for a use outside all loops.
void requireOutsideLoops(const Node& node);

} // namespace flowstep
