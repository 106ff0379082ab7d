#include "engine/library/input/queue_filling.h"

#include "engine/graph/arithmetic.h"
#include "engine/graph/graph.h"
#include "engine/library/math/elementwise.h"
#include "engine/library/output/summaries.h"

namespace flowstep::library {

void keepFilled(Builder& b, const Queue& queue, const Nodes& enqueueOps, const Name& summaryName,
                const Node* cancelOp) {
    b.graph().addToCollection(
        collection::queueRunners,
        &createQueueRunner(b, queue, {.enqueueOps = enqueueOps, .cancelOp = cancelOp}));
    if (summaryName == "")
        return;
    const QueueLayout layout = queueSpecOf(*queue.handle.node).layout;
    const std::int64_t room = layout.capacity - layout.minAfterDequeue;
    if (room == 0)
        fail(ErrorCode::Value, "The capacity of queue {} cannot be 0.", queue.handle.node->name);
    std::string name = fmt::format("fraction_of_{}_full", room);
    Output size = queueSize(b, queue);
    if (layout.kind == QueueKind::RandomShuffle) {
        name = fmt::format("fraction_over_{}_of_{}_full", layout.minAfterDequeue, room);
        size = b.op("Maximum", {0, sub(b, size, layout.minAfterDequeue)});
    }
    summary(b, "ScalarSummary", {summaryName.value_or(name)},
            {mul(b, cast(b, size, DType::Float32), 1.0 / static_cast<double>(room))});
}

} // namespace flowstep::library
