#pragma once

#include "engine/library/core/queues.h"

namespace flowstep::library {

struct BatchOptions {
    Operand size;
    QueueLayout layout;
    Seed seed;
    int threadsPerSource = 1;
    bool enqueuesMany = false; ///< Whether a source gives several examples, along its first axis.
    Shapes shapes;             ///< Of one example; by default as the sources tell.
    bool allowsSmallerLast = false;
    Operand keep = true; ///< Which examples to use; a vector of them if it enqueues many.
    Name sharedName;
};

/// `tf.train.batch` and its like: runners put the examples of each source into one queue, and the
/// result takes a batch from it.
Outputs batch(Builder& b, const std::vector<Operands>& sources, const BatchOptions& options,
              const std::string& name);

} // namespace flowstep::library
