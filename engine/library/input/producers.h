#pragma once

#include "engine/library/core/queues.h"

namespace flowstep::library {

struct ProducerOptions {
    std::optional<std::int64_t> epochs; ///< By default, no end.
    bool shuffles = true;               ///< Anew in each epoch.
    Seed seed;
    std::int64_t capacity = 32;
    Name sharedName;
    const Node* cancelOp = nullptr; ///< For the runner, in place of the queue's own.
};

/// Gives `tensor` that many times, and then fails with OutOfRange. It counts in a local variable.
Output limitEpochs(Builder& b, const Operand& tensor, std::optional<std::int64_t> epochs,
                   const Name& name = {});

// Each makes a queue, and a runner that fills it. An empty `summaryName` stands for no summary.
Queue produceRows(Builder& b, const Operand& rows, const PartialShape& rowShape,
                  const ProducerOptions& options, const Name& summaryName, const Name& name = {});
Queue produceStrings(Builder& b, const Operand& strings, const ProducerOptions& options,
                     const Name& name = {});
Queue produceRange(Builder& b, const Operand& limit, const ProducerOptions& options,
                   const Name& name = {});
/// The same row of each tensor.
Outputs produceSlices(Builder& b, const Operands& tensors, const ProducerOptions& options,
                      const Name& name = {});

} // namespace flowstep::library
