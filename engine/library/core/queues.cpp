#include "engine/library/core/queues.h"

#include "engine/graph/constant_value.h"
#include "engine/graph/graph.h"

#include <array>

namespace flowstep::library {
namespace {

struct KindNames {
    std::string_view opType;
    std::string_view defaultName;
};

/// In the order of QueueKind.
constexpr std::array<KindNames, 4> kindNames{{{"FIFOQueueV2", "fifo_queue"},
                                              {"PaddingFIFOQueueV2", "padding_fifo_queue"},
                                              {"RandomShuffleQueueV2", "random_shuffle_queue"},
                                              {"PriorityQueueV2", "priority_queue"}}};

void checkShapes(const QueueSpec& spec) {
    const bool pads = spec.layout.kind == QueueKind::PaddingFifo;
    if ((pads || !spec.shapes.empty()) && spec.shapes.size() != spec.dtypes.size())
        fail(ErrorCode::Value,
             "The queue has {} dtype(s) but {} shape(s); give one shape per dtype.",
             spec.dtypes.size(), spec.shapes.size());
    for (const PartialShape& shape : spec.shapes)
        if (pads ? !shape.hasRank() : !shape.isFullyKnown())
            fail(ErrorCode::Value, "The queue cannot hold items of shape {}: {}.", shape,
                 pads ? "the rank must be known" : "only a PaddingFIFOQueue allows open sizes");
}

Name nameFor(const Queue& queue, const Name& name, std::string_view suffix) {
    return name ? name : queue.baseName() + "_" + std::string(suffix);
}

Outputs components(Builder& b, const Queue& queue, const Operands& values) {
    // TensorFlow drops values beyond the last component, so `enqueue([1, 2])` enqueues 1. Too few
    // fail only when the op runs.
    Outputs tensors;
    for (std::size_t index = 0; index < std::min(values.size(), queue.dtypes.size()); ++index)
        tensors.push_back(
            b.tensor(values[index], queue.dtypes[index], "component_" + std::to_string(index)));
    return tensors;
}

void checkItemShape(const Queue& queue, std::size_t component, const PartialShape& shape) {
    if (!queue.shapes.empty() && !queue.shapes.at(component).isCompatibleWith(shape))
        fail(ErrorCode::Value, "Component {} of the items in queue {} must have shape {}, not {}.",
             component, queue.handle.name(), queue.shapes[component], shape);
}

Outputs take(Builder& b, const Queue& queue, std::string_view type, const Operands& inputs,
             const Name& name) {
    Outputs outputs = b.node(type, inputs, {{"component_types", queue.dtypes}}, name).outputs();
    // The shape rule sees no further than the handle, which may be one of several.
    for (std::size_t index = 0; index < queue.shapes.size(); ++index) {
        PartialShape front = inputs.size() == 1 ? PartialShape::scalar() : PartialShape::ofRank(1);
        if (type == "QueueDequeueManyV2")
            if (const auto count = constantValue(outputs[0].node->inputs[1]))
                front = {count->toInt()};
        b.graph().refineShape(outputs.at(index), front.concatenated(queue.shapes[index]));
    }
    return outputs;
}

} // namespace

Queue Queue::of(const Node& handle) {
    QueueSpec spec = queueSpecOf(handle);
    return {handle.output(), std::move(spec.dtypes), std::move(spec.shapes)};
}

std::string Queue::baseName() const {
    if (!handle)
        Output::failOnNull();
    return handle.node->name.substr(handle.node->name.rfind('/') + 1);
}

Queue createQueue(Builder& b, const QueueSpec& spec, Seed seed, const Name& sharedName,
                  const Name& name) {
    checkShapes(spec);
    Attrs attrs;
    if (spec.layout.kind == QueueKind::RandomShuffle) {
        attrs = seedAttrs(b, seed);
        attrs.set("min_after_dequeue", spec.layout.minAfterDequeue);
    }
    attrs.set("component_types", spec.dtypes);
    attrs.set("shapes", spec.shapes);
    attrs.set("capacity", spec.layout.capacity);
    attrs.set("shared_name", sharedName.value_or(""));
    const KindNames& names = kindNames.at(static_cast<std::size_t>(spec.layout.kind));
    return Queue::of(
        b.node(names.opType, {}, attrs, name.value_or(std::string(names.defaultName))));
}

Queue selectQueue(Builder& b, const Operand& index, const std::vector<Queue>& queues) {
    if (queues.empty())
        fail(ErrorCode::Type, "A list of queues is needed to choose from.");
    Queue selected = queues.front();
    Outputs handles;
    for (const Queue& queue : queues) {
        if (queue.dtypes != selected.dtypes)
            fail(ErrorCode::Type, "The queues to choose from must hold the same dtypes.");
        if (queue.shapes.empty())
            selected.shapes.clear();
        for (std::size_t component = 0; component < selected.shapes.size(); ++component)
            selected.shapes[component] =
                selected.shapes[component].relaxed(queue.shapes[component]);
        handles.push_back(queue.handle);
    }
    selected.handle = b.op("GatherV2", {b.op("Pack", {handles}, {}, "stack"), index, 0});
    return selected;
}

const Node& enqueue(Builder& b, const Queue& queue, const Operands& item, const Name& name) {
    const NameScope scope(b, nameFor(queue, name, "enqueue"));
    const Outputs values = components(b, queue, item);
    for (std::size_t index = 0; index < values.size(); ++index)
        checkItemShape(queue, index, values[index].shape());
    return b.node("QueueEnqueueV2", {queue.handle, values}, {}, scope.name());
}

const Node& enqueueMany(Builder& b, const Queue& queue, const Operands& items, const Name& name) {
    const NameScope scope(b, nameFor(queue, name, "EnqueueMany"));
    const Outputs values = components(b, queue, items);
    PartialShape count = PartialShape::ofRank(1);
    for (std::size_t index = 0; index < values.size(); ++index) {
        const PartialShape& shape = values[index].shape();
        if (shape.rank() == 0 || !count.isCompatibleWith({shape.dim(0)}))
            fail(ErrorCode::Value,
                 "enqueue_many takes a list with one tensor per component, each with one row per "
                 "item; "
                 "component {} has shape {}.",
                 index, shape);
        count = count.merged({shape.dim(0)});
        checkItemShape(queue, index, shape.from(1));
    }
    return b.node("QueueEnqueueManyV2", {queue.handle, values}, {}, scope.name());
}

Outputs dequeue(Builder& b, const Queue& queue, const Name& name) {
    return take(b, queue, "QueueDequeueV2", {queue.handle}, nameFor(queue, name, "Dequeue"));
}

Outputs dequeueMany(Builder& b, const Queue& queue, const Operand& count, const Name& name) {
    return take(b, queue, "QueueDequeueManyV2", {queue.handle, count},
                nameFor(queue, name, "DequeueMany"));
}

Outputs dequeueUpTo(Builder& b, const Queue& queue, const Operand& count, const Name& name) {
    return take(b, queue, "QueueDequeueUpToV2", {queue.handle, count},
                nameFor(queue, name, "DequeueUpTo"));
}

const Node& closeQueue(Builder& b, const Queue& queue, bool cancelsEnqueues, const Name& name) {
    return b.node("QueueCloseV2", {queue.handle}, {{"cancel_pending_enqueues", cancelsEnqueues}},
                  nameFor(queue, name, "Close"));
}

Output queueSize(Builder& b, const Queue& queue, const Name& name) {
    return b.op("QueueSizeV2", {queue.handle}, {}, nameFor(queue, name, "Size"));
}

Output queueIsClosed(Builder& b, const Queue& queue, const Name& name) {
    return b.op("QueueIsClosedV2", {queue.handle}, {}, nameFor(queue, name, "Is_Closed"));
}

const QueueRunner& createQueueRunner(Builder& b, const Queue& queue, QueueRunner runner) {
    if (runner.enqueueOps.empty())
        fail(ErrorCode::Value, "A QueueRunner needs at least one op to run.");
    runner.queue = queue.handle.node;
    if (runner.closeOp == nullptr)
        runner.closeOp = &closeQueue(b, queue, false);
    if (runner.cancelOp == nullptr)
        runner.cancelOp = &closeQueue(b, queue, true);
    return b.graph().addRunner(std::move(runner));
}

} // namespace flowstep::library
