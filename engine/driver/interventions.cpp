#include "engine/driver/interventions.h"

#include "engine/formats/written_value.h"
#include "engine/graph/graph.h"
#include "engine/protocol/catalogue.h"
#include "engine/recording/value_text.h"
#include "engine/runtime/live_queue.h"
#include "engine/runtime/runtime.h"

#include <algorithm>

namespace flowstep {
namespace {

using event::WaiterKind;

Tensor fittingValue(const std::string& text, DType dtype, const PartialShape& shape,
                    const Node& holder, Philox& random) {
    Tensor value = formats::writtenValue(text, dtype, shape, random);
    require(shape.isCompatibleWith(value.shape()), "'{}' holds values of shape {}, not {}.",
            holder.name, shape, value.shape());
    return value;
}

QueueItem itemFor(const LiveQueue& queue, const Strings& texts, Philox& random) {
    const QueueSpec& spec = queue.spec();
    require(texts.size() == spec.dtypes.size(), "An item of '{}' has {} component(s), not {}.",
            queue.node().name, spec.dtypes.size(), texts.size());
    QueueItem item;
    for (std::size_t index = 0; index < texts.size(); ++index)
        item.push_back(fittingValue(texts[index], spec.dtypes[index],
                                    spec.shapes.empty() ? PartialShape() : spec.shapes[index],
                                    queue.node(), random));
    return item;
}

std::string briefItemText(const QueueItem& item) {
    std::vector<ValueSummary> components;
    for (const Tensor& component : item)
        components.push_back(summarize(component));
    return briefText(components);
}

void serveAtOnce(LiveQueue& queue, Wait& wait, std::string_view obstacle) {
    queue.submit(wait);
    if (!wait.isOver) {
        queue.withdraw(wait);
        fail(ErrorCode::FailedPrecondition, "'{}' {}.", queue.node().name, obstacle);
    }
    if (wait.error)
        throw Error(*wait.error);
}

} // namespace

Message intervene(const Order& order, Session& session, ThreadId thread, Philox& random) {
    const Node& node = session.graph().node(order.node);
    if (order.kind == OrderKind::SetVariable) {
        require(node.role() == OpRole::Variable, "'{}' is no variable.", node.name);
        const Tensor value = fittingValue(order.values.at(0), node.attr<DType>("dtype"),
                                          node.attr<PartialShape>("shape"), node, random);
        session.setVariable(node, value);
        return makeMessage("order.set", briefText(summarize(value)), node.name);
    }
    require(node.role() == OpRole::Queue, "'{}' is no queue.", node.name);
    auto& queue = static_cast<LiveQueue&>(*session.openQueue(node));
    Wait wait{.actor = {thread}};
    if (order.kind == OrderKind::Close) {
        require(!queue.isClosed(), "'{}' is closed already.", node.name);
        queue.closeAndCancel(wait.actor);
        return {};
    }
    wait.wanted = 1;
    if (order.kind == OrderKind::Dequeue) {
        serveAtOnce(queue, wait, "has no item to give");
        return makeMessage("order.dequeued", briefItemText(wait.items[0]), node.name);
    }
    wait.kind = WaiterKind::Enqueue;
    wait.items = {itemFor(queue, order.values, random)};
    const std::string text = briefItemText(wait.items[0]);
    serveAtOnce(queue, wait, "is full");
    return makeMessage("order.enqueued", text, node.name);
}

} // namespace flowstep
