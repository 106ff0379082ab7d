#pragma once

#include "engine/library/core/queues.h"

namespace flowstep::library {

/// Gives the queue a runner with a thread for each op, and a summary of how full it is.
void keepFilled(Builder& b, const Queue& queue, const Nodes& enqueueOps,
                const Name& summaryName = {}, const Node* cancelOp = nullptr);

} // namespace flowstep::library
