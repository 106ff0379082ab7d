#pragma once

#include "engine/graph/kernel_context.h"
#include "engine/protocol/ids.h"

namespace flowstep {

class Session;

/// Hears of the large tensors of which events hold only a summary, so that it can keep them whole.
class ValueObserver {
public:
    virtual ~ValueObserver() = default;

    /// Comes before the node's event.
    virtual void nodeAdded(const Node& node) = 0;

    /// The kernel is about to run. The spans last until `opDone`, which follows even if it fails.
    virtual void opFires(const Node& node, std::span<const Value> inputs,
                         std::span<const Value> outputs, Session& session, RunId run) = 0;
    /// The op has taken these from a queue.
    virtual void itemsTaken(std::span<const QueueItem> items) = 0;
    virtual void opDone() = 0;

    /// Gives an id to a large tensor that has none, before an event tells of it.
    virtual void identify(const Tensor& tensor) = 0;
    /// The same for one that belongs to the graph, and so to every step. With `isRepeated`, its
    /// last element stands for all that a larger shape has after it.
    virtual ValueId identifyForGood(const Tensor& tensor, bool isRepeated) = 0;
};

} // namespace flowstep
