#include "engine/ops/core/core_ops.h"
#include "engine/ops/core/queue_support.h"

#include <algorithm>

namespace flowstep {
namespace {

void checkDTypes(const QueueResource& queue, const DTypes& dtypes) {
    require(dtypes == queue.spec().dtypes, "Queue {} holds {}, not {}.", queue.node().name,
            toString(AttrValue(queue.spec().dtypes)), toString(AttrValue(dtypes)));
}

void checkItemShape(const QueueResource& queue, std::size_t component, const Shape& shape) {
    const Shapes& shapes = queue.spec().shapes;
    if (!shapes.empty())
        require(shapes[component].isCompatibleWith(shape),
                "Component {} of the items in queue {} must have shape {}, not {}.", component,
                queue.node().name, shapes[component], shape);
    if (component == 0 && queue.spec().layout.kind == QueueKind::Priority)
        require(shape.empty(), "A priority must be a scalar, not of shape {}.", shape);
}

void enqueueOne(KernelContext& k) {
    if (k.session().isResuming())
        return;
    QueueResource& queue = queueOf(k);
    checkDTypes(queue, k.attr<DTypes>("Tcomponents"));
    std::vector<QueueItem> items(1);
    for (int input = 1; input < k.inputCount(); ++input) {
        checkItemShape(queue, input - 1, k.input(input).shape());
        items[0].push_back(k.input(input));
    }
    k.session().enqueue(queue, std::move(items));
}

void enqueueMany(KernelContext& k) {
    if (k.session().isResuming())
        return;
    QueueResource& queue = queueOf(k);
    checkDTypes(queue, k.attr<DTypes>("Tcomponents"));
    std::vector<QueueItem> items;
    for (int input = 1; input < k.inputCount(); ++input) {
        const Tensor& rows = k.input(input);
        require(rows.rank() > 0 && rows.dim(0) == k.input(1).dim(0),
                "Each component needs one row per item, but their shapes are {} and {}.",
                k.input(1).shape(), rows.shape());
        checkItemShape(queue, input - 1, rows.shape().from(1));
        items.resize(rows.dim(0));
        for (std::size_t index = 0; index < items.size(); ++index)
            items[index].push_back(rows.row(static_cast<std::int64_t>(index)));
    }
    k.session().enqueue(queue, std::move(items));
}

void dequeueOne(KernelContext& k) {
    QueueResource& queue = queueOf(k);
    checkDTypes(queue, k.attr<DTypes>("component_types"));
    if (const auto items = k.session().dequeue(queue, 1))
        for (int component = 0; component < k.outputCount(); ++component)
            k.setOutput(component, items->front()[component]);
}

/// The queue's shape, with each open size stretched to the longest row.
Shape longestShape(const PartialShape& declared, const std::vector<Tensor>& rows) {
    Shape shape = declared.dims();
    for (int axis = 0; axis < shape.rank(); ++axis) {
        shape[axis] = std::max<std::int64_t>(shape[axis], 0);
        for (const Tensor& row : rows)
            shape[axis] = std::max(shape[axis], row.dim(axis));
    }
    return shape;
}

template <Taking taking>
void dequeueBatch(KernelContext& k) {
    QueueResource& queue = queueOf(k);
    const std::int64_t count = k.input(1).toInt();
    require(count >= 0, "A dequeue cannot ask for {} items.", count);
    checkDTypes(queue, k.attr<DTypes>("component_types"));
    require(!queue.spec().shapes.empty(),
            "Queue {} was built without shapes, so its items cannot be stacked into a batch.",
            queue.node().name);
    auto items = k.session().dequeue(queue, count, taking);
    for (int component = 0; items && component < k.outputCount(); ++component) {
        std::vector<Tensor> rows;
        for (QueueItem& item : *items)
            rows.push_back(std::move(item[component]));
        k.setOutput(component, stackRows(rows, k.outputDType(component),
                                         longestShape(queue.spec().shapes[component], rows)));
    }
}

/// The shapes of the queue's items, each after `front`.
Shapes itemShapes(const ShapeContext& c, const PartialShape& front) {
    const Node& origin = originOf(c.node().inputs[0]);
    Shapes shapes = origin.role() == OpRole::Queue ? queueSpecOf(origin).shapes : Shapes();
    shapes.resize(c.node().outputCount());
    for (PartialShape& shape : shapes)
        shape = front.concatenated(shape);
    return shapes;
}

Shapes batchShapes(const ShapeContext& c) {
    const auto count = c.value(1);
    require(!count || count->toInt() >= 0, "A dequeue cannot ask for fewer than 0 items.");
    return itemShapes(c, {count ? count->toInt() : unknownSize});
}

OpDef queueOp(std::string_view type, std::string_view explanation) {
    return {
        .type = type,
        .explanation = explanation,
        .signature = "-> handle: resource",
        .attributes = "component_types: list(type) >= 1; shapes: list(shape) = []; "
                      "capacity: int = -1; container: string =; shared_name: string =",
        .shape = scalarShapes,
        .kernel = openQueue,
        .gradient = noGradient,
        .role = OpRole::Queue,
    };
}

void openShuffleQueue(KernelContext& k) {
    const Tensor handle = Tensor::handle(k.session().openQueue());
    const auto seedsOf = [](const Node& node) {
        return Ints{node.attr<std::int64_t>("seed"), node.attr<std::int64_t>("seed2")};
    };
    const Node& first = handle.resourceAs<QueueResource>().node();
    require(seedsOf(k.node()) == Ints{0, 0} || seedsOf(k.node()) == seedsOf(first),
            "It has the shared_name of queue {}, but another seed.", first.name);
    k.setOutput(0, handle);
}

void addQueues(OpRegistry& registry) {
    registry.add(
        queueOp("FIFOQueueV2", "A queue that gives its items out in the order they came in."));
    registry.add(queueOp("PaddingFIFOQueueV2",
                         "A first-in, first-out queue that pads each batch to its longest item."));
    OpDef priority =
        queueOp("PriorityQueueV2", "A queue that gives out the item of smallest priority first.");
    priority.attributes = "component_types: list(type) = []; shapes: list(shape); "
                          "capacity: int = -1; container: string =; shared_name: string =";
    registry.add(priority);
    OpDef shuffle =
        queueOp("RandomShuffleQueueV2",
                "A queue that gives out items at random, and keeps a minimum back while open.");
    shuffle.attributes =
        "component_types: list(type) >= 1; shapes: list(shape) = []; capacity: int = -1; "
        "min_after_dequeue: int = 0; seed: int = 0; seed2: int = 0; "
        "container: string =; shared_name: string =";
    shuffle.kernel = openShuffleQueue;
    registry.add(shuffle);
}

void addTransfers(OpRegistry& registry) {
    const auto addEnqueue = [&](std::string_view type, std::string_view explanation, auto kernel) {
        registry.add({type, explanation, "handle: resource, components: Tcomponents ->",
                      "Tcomponents: list(type) >= 1; timeout_ms: int == -1", nullptr, kernel,
                      noGradient, OpRole::Enqueue});
    };
    addEnqueue("QueueEnqueueV2", "Puts one item into a queue, and waits while the queue is full.",
               enqueueOne);
    addEnqueue("QueueEnqueueManyV2",
               "Puts each row into a queue as an item, waiting for room as needed.", enqueueMany);

    constexpr std::string_view attributes =
        "component_types: list(type) >= 1; timeout_ms: int == -1";
    constexpr std::string_view batch = "handle: resource, n: int32 -> components: component_types";
    registry.add({"QueueDequeueV2",
                  "Takes one item from a queue, and waits while there is none to take.",
                  "handle: resource -> components: component_types", attributes,
                  [](const ShapeContext& c) { return itemShapes(c, PartialShape::scalar()); },
                  dequeueOne, noGradient, OpRole::Dequeue});
    registry.add({"QueueDequeueManyV2",
                  "Takes n items from a queue as one batch, and waits until it has them all.",
                  batch, attributes, batchShapes, dequeueBatch<Taking::Exactly>, noGradient,
                  OpRole::Dequeue});
    registry.add({"QueueDequeueUpToV2",
                  "Takes n items as one batch, or what is left once the queue is closed.", batch,
                  attributes, [](const ShapeContext& c) { return itemShapes(c, {unknownSize}); },
                  dequeueBatch<Taking::UpTo>, noGradient, OpRole::Dequeue});
}

constexpr OpDef queueCloseOp{
    .type = "QueueCloseV2",
    .explanation = "Closes a queue: nothing more goes in, and dequeues stop waiting for more.",
    .signature = "handle: resource ->",
    .attributes = "cancel_pending_enqueues: bool = false",
    .kernel =
        [](KernelContext& k) {
            k.session().closeQueue(queueOf(k), k.attr<bool>("cancel_pending_enqueues"));
        },
    .gradient = noGradient,
    .role = OpRole::CloseQueue,
};

constexpr OpDef queueSizeOp{
    .type = "QueueSizeV2",
    .explanation = "Counts the items in a queue, without those that a waiting batch holds.",
    .signature = "handle: resource -> size: int32",
    .shape = scalarShapes,
    .kernel =
        [](KernelContext& k) {
            k.setOutput(0, Tensor::scalar(static_cast<std::int32_t>(queueOf(k).size())));
        },
    .gradient = noGradient,
    .role = OpRole::Stateful,
};

constexpr OpDef isClosedOp{
    .type = "QueueIsClosedV2",
    .explanation = "Tells whether a queue is closed.",
    .signature = "handle: resource -> is_closed: bool",
    .shape = scalarShapes,
    .kernel = [](KernelContext& k) { k.setOutput(0, Tensor::scalar(queueOf(k).isClosed())); },
    .gradient = noGradient,
    .role = OpRole::Stateful,
};

/// Another op may take items between the end of the wait and this op's turn, and then it waits on.
void peek(KernelContext& k) {
    QueueResource& queue = queueOf(k);
    const std::int64_t position = k.input(1).toInt();
    require(position >= 0, "There is no item at the position {}.", position);
    checkDTypes(queue, k.attr<DTypes>("component_types"));
    do {
        if (!k.session().dequeue(queue, position + 1, Taking::Nothing))
            return;
    } while (queue.size() <= position);
    for (int component = 0; component < k.outputCount(); ++component)
        k.setOutput(component, queue.itemAt(position)[component]);
}

// A staging area is a queue here, and these two are what it can do besides.
constexpr OpDef peekOp{
    .type = "QueuePeek",
    .explanation = "Gives the item at a position and leaves it there. It waits until there is one.",
    .signature = "handle: resource, index: int32 -> components: component_types",
    .attributes = "component_types: list(type) >= 1",
    .shape = [](const ShapeContext& c) { return itemShapes(c, PartialShape::scalar()); },
    .kernel = peek,
    .gradient = noGradient,
    .role = OpRole::Dequeue,
};

constexpr OpDef clearOp{
    .type = "QueueClear",
    .explanation = "Throws away all items of a queue.",
    .signature = "handle: resource ->",
    .kernel = [](KernelContext& k) { k.session().dequeue(queueOf(k), queueOf(k).size()); },
    .gradient = noGradient,
    .role = OpRole::Dequeue,
};

} // namespace

void addQueueOps(OpRegistry& registry) {
    addQueues(registry);
    addTransfers(registry);
    for (const OpDef& op : {queueCloseOp, queueSizeOp, isClosedOp, peekOp, clearOp})
        registry.add(op);
}

} // namespace flowstep
