#pragma once

#include "engine/graph/builder.h"
#include "engine/graph/queue_runner.h"
#include "engine/graph/session_services.h"
#include "engine/library/core/random_seed.h"

namespace flowstep::library {

/// A queue as a program holds it. Its ops are named after it: "NAME_enqueue", "NAME_Dequeue".
struct Queue {
    Output handle;
    DTypes dtypes;
    Shapes shapes; ///< Empty if any shape will do.

    /// The queue that a handle op makes.
    static Queue of(const Node& handle);
    /// The last part of the handle's name.
    std::string baseName() const;
};

/// For a priority queue, `spec` leaves the priority out.
Queue createQueue(Builder& b, const QueueSpec& spec, Seed seed = {}, const Name& sharedName = {},
                  const Name& name = {});
/// The one of `queues` that `index` picks at run time.
Queue selectQueue(Builder& b, const Operand& index, const std::vector<Queue>& queues);

const Node& enqueue(Builder& b, const Queue& queue, const Operands& item, const Name& name = {});
const Node& enqueueMany(Builder& b, const Queue& queue, const Operands& items,
                        const Name& name = {});
Outputs dequeue(Builder& b, const Queue& queue, const Name& name = {});
Outputs dequeueMany(Builder& b, const Queue& queue, const Operand& count, const Name& name = {});
Outputs dequeueUpTo(Builder& b, const Queue& queue, const Operand& count, const Name& name = {});
const Node& closeQueue(Builder& b, const Queue& queue, bool cancelsEnqueues, const Name& name = {});
Output queueSize(Builder& b, const Queue& queue, const Name& name = {});
Output queueIsClosed(Builder& b, const Queue& queue, const Name& name = {});

/// Builds the close and cancel ops that `runner` lacks, and keeps it in the graph. Adding it to
/// `collection::queueRunners` is up to the caller.
const QueueRunner& createQueueRunner(Builder& b, const Queue& queue, QueueRunner runner);

} // namespace flowstep::library
