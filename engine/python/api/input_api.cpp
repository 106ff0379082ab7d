#include "engine/library/core/queues.h"
#include "engine/library/input/batching.h"
#include "engine/library/input/dataset_function.h"
#include "engine/library/input/producers.h"
#include "engine/python/api/native_module.h"
#include "engine/python/api/runner_handle.h"
#include "engine/python/binding/api.h"

namespace flowstep::python {

using namespace library;

PYTHON_STRUCT(QueueLayout, kind, capacity, minAfterDequeue);
PYTHON_STRUCT(QueueSpec, layout, dtypes, shapes);
PYTHON_STRUCT(Queue, handle, dtypes, shapes);
PYTHON_STRUCT(ProducerOptions, epochs, shuffles, seed, capacity, sharedName, cancelOp);
PYTHON_STRUCT(BatchOptions, size, layout, seed, threadsPerSource, enqueuesMany, shapes,
              allowsSmallerLast, keep, sharedName);
PYTHON_STRUCT(DatasetFunction, opName, arguments, results, captured);

/// The two attributes of a random op.
struct SeedPair {
    std::int64_t seed = 0;
    std::int64_t seed2 = 0;
};
PYTHON_STRUCT(SeedPair, seed, seed2);

void bindInputs(Api& api) {
    api.def("create_queue", createQueue, "seed shared_name name");
    api.def("select_queue", selectQueue);
    api.def("enqueue", enqueue);
    api.def("enqueue_many", enqueueMany);
    api.def("dequeue", dequeue);
    api.def("dequeue_many", dequeueMany);
    api.def("dequeue_up_to", dequeueUpTo);
    api.def("close_queue", closeQueue);
    api.def("queue_size", queueSize);
    api.def("queue_is_closed", queueIsClosed);
    api.def("limit_epochs", limitEpochs);
    api.def("produce_rows", produceRows, "summary_name name");
    api.def("produce_strings", produceStrings);
    api.def("produce_range", produceRange);
    api.def("produce_slices", produceSlices);
    api.def("batch", batch);
    api.def("trace_function", traceFunction);
    api.def("captures_reference_variable",
            [](const Node& dataset) { return capturesReferenceVariable(dataset.output()); });
    api.def("require_self_contained",
            [](const Node& dataset) { requireSelfContained(dataset.output()); });
    api.def("queue_of", Queue::of);
    api.def(
        "create_queue_runner",
        [](Builder& b, const Queue& queue, const Nodes& enqueueOps, const Node* closeOp,
           const Node* cancelOp, const std::vector<ErrorCode>& endOfInput) {
            if (!queue.handle)
                Output::failOnNull();
            return handleTo(createQueueRunner(b, queue,
                                              {.enqueueOps = enqueueOps,
                                               .closeOp = closeOp,
                                               .cancelOp = cancelOp,
                                               .endOfInput = endOfInput}));
        },
        "enqueue_ops close_op cancel_op end_of_input");
    api.def("seed_pair", [](Builder& b, Seed seed) {
        const Attrs attrs = seedAttrs(b, seed);
        return SeedPair{.seed = attrs.get<std::int64_t>("seed"),
                        .seed2 = attrs.get<std::int64_t>("seed2")};
    });
}

} // namespace flowstep::python
