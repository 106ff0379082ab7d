#include "ui/graph/following.h"

namespace flowstep {
namespace {

void addWithWaiters(const Moment& moment, const QueueState& queue, std::vector<NodeRef>& nodes) {
    nodes.push_back(moment.nodeOf(queue));
    for (const event::Waiter& waiter : queue.waiters)
        nodes.push_back(moment.nodeOf(waiter.actor));
}

} // namespace

std::vector<NodeRef> touchedByStep(const Moment& moment) {
    std::vector<NodeRef> nodes;
    const NodeRef op = moment.nodeOfStep();
    if (!moment.has(op) || moment.node(op).inputs.empty())
        return nodes;
    const SessionId session = moment.runOf(moment.state().lastStep.thread).session;
    if (const QueueState* queue = moment.queue(session, moment.node(op).inputs[0].node))
        addWithWaiters(moment, *queue, nodes);
    for (const auto* change : moment.happened<event::OpChanged>())
        if (change->state == event::OpState::Woken && !nodes.empty())
            nodes.push_back({op.graph, change->node});
    if (const auto writes = moment.happened<event::VariableWritten>(); writes.size() == 1)
        nodes.push_back({op.graph, writes[0]->variable});
    return nodes;
}

std::vector<NodeRef> allQueuesAndWaiters(const Moment& moment) {
    std::vector<NodeRef> nodes;
    for (const QueueState& queue : moment.state().queues)
        if (!queue.waiters.empty())
            addWithWaiters(moment, queue, nodes);
    return nodes;
}

Folds foldsToFollow(const Focus& focus, const Hierarchy& hierarchy, const Folds& users) {
    const auto pass = users.find(focus.pass);
    const bool isRaw = focus.box.empty() && pass != users.end() && pass->second;
    const NodeId node = isRaw ? focus.op : focus.subject;
    if (node == noId || node >= std::ssize(hierarchy.leaves) || hierarchy.leaves[node] == noId)
        return {};
    // From the op outwards, to the box that is to be lit. A folded variable stands for its own ops.
    int target = hierarchy.leaves[node];
    for (int box = target; box > 0; box = hierarchy.boxes[box].parent) {
        const Box& around = hierarchy.boxes[box];
        const bool isInLayer =
            !focus.box.empty() && !around.isGroup &&
            (around.path == focus.box || around.path.starts_with(focus.box + "/"));
        const bool isWholeUpdate = !focus.box.empty() && around.part == GraphPart::Update;
        if (isInLayer || isWholeUpdate || around.kind == BoxKind::Variable)
            target = box;
    }
    Folds folds;
    // The layers beside it are all folded, so the picture stays the same from one to the next.
    for (int box = target; box > 0 && !focus.box.empty(); box = hierarchy.boxes[box].parent)
        for (const int sibling : hierarchy.boxes[hierarchy.boxes[box].parent].children)
            if (const Box& other = hierarchy.boxes[sibling];
                other.isFoldable && !users.contains(other.path))
                folds[other.path] = false;
    unfoldAround(hierarchy, target, folds);
    return folds;
}

} // namespace flowstep
