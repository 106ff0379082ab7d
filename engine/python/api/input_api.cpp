#include "engine/graph/constant_value.h"
#include "engine/library/core/queues.h"
#include "engine/library/input/batching.h"
#include "engine/library/input/dataset_function.h"
#include "engine/library/input/producers.h"
#include "engine/python/api/native_module.h"
#include "engine/python/api/runner_handle.h"
#include "engine/python/binding/api.h"

namespace flowstep::python {

using namespace library;

void bindInputs(Api& api) {
    api.def("create_queue", createQueue);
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
    api.def("produce_rows", produceRows);
    api.def("produce_strings", produceStrings);
    api.def("produce_range", produceRange);
    api.def("produce_slices", produceSlices);
    api.def("batch", batch);
    api.def("trace_function", traceFunction);
    api.def("captures_reference_variable",
            [](const Node& dataset) { return capturesReferenceVariable(dataset.output()); });
    api.def("require_self_contained",
            [](const Node& dataset) { requireSelfContained(dataset.output()); });
    api.def("constant_shape", constantValueAsShape);
    api.def("queue_of", Queue::of);
    api.def("create_queue_runner", [](Builder& b, const Queue& queue, const Nodes& enqueueOps,
                                      const Node* closeOp, const Node* cancelOp,
                                      const std::vector<ErrorCode>& endOfInput) {
        if (!queue.handle)
            Output::failOnNull();
        return describeRunner(
            createQueueRunner(b, queue, {nullptr, enqueueOps, closeOp, cancelOp, endOfInput}));
    });
    api.def("seed_pair", [](Builder& b, Seed seed) {
        const Attrs attrs = seedAttrs(b, seed);
        return std::tuple(attrs.get<std::int64_t>("seed"), attrs.get<std::int64_t>("seed2"));
    });
}

} // namespace flowstep::python
