#include "engine/library/gradients/backward_loop.h"

#include "engine/graph/constant_value.h"
#include "engine/graph/graph.h"
#include "engine/graph/signature.h"
#include "engine/library/flow/cond_branch.h"

namespace flowstep::library {
namespace {

/// The innermost branch that `context` is or lies in, short of `limit`.
const CondBranch* branchAround(ControlFlowContext* context, const ControlFlowContext* limit) {
    for (; context != limit && context != nullptr; context = asFlowContext(context)->outer())
        if (const auto* branch = dynamic_cast<const CondBranch*>(context))
            return branch;
    return nullptr;
}

} // namespace

BackwardLoop::BackwardLoop(Builder& b, Loop& forward, BackwardLoop* around)
    : Loop(around != nullptr ? around : forward.outer(),
           b.graph().uniqueName(b.nameScope() + "/" + forward.name()), forward.settings()),
      m_forward(forward), m_around(around),
      m_home(around != nullptr ? around->m_home : b.context()) {
    const OutsideControl outside(b);
    countDownFrom(b, countForwardRounds(b));
}

Output BackwardLoop::countForwardRounds(Builder& b) {
    const InContext around(b, m_forward.outer());
    const Output zero = b.tensor(0, DType::Int32, "f_count");
    // The rounds of the loop around must push one after the other.
    if (m_around != nullptr)
        b.graph().addControlInput(*zero.node, *m_around->m_forwardClock.count.node);
    LoopVariable& counter = m_forward.addVariable(b, zero, zero.shape(), "f_count");
    const InContext inside(b, &m_forward);
    m_forwardClock.count = b.op("Add", {counter.current(), 1});
    m_forwardClock.next = &m_forward.carryOver(b, counter, m_forwardClock.count);
    return m_forward.exit(b, counter, "f_count");
}

void BackwardLoop::countDownFrom(Builder& b, Output rounds) {
    const InContext around(b, outer());
    const Output one = b.tensor(1, DType::Int32, "b_count");
    LoopVariable& counter = enter(b, rounds, rounds.shape(), "b_count");
    merge(b, counter);
    const InContext inside(b, this);
    setTest(b, b.op("GreaterEqual", {counter.merge, one}), "b_count");
    gate(b, counter);
    m_backwardClock.count = b.op("Sub", {counter.current(), one});
    setPivot(m_backwardClock.count);
    m_backwardClock.next = &carryOver(b, counter, m_backwardClock.count);
    const Output done = exit(b, counter, "b_count");
    // The rounds of the loop around must pop one after the other.
    if (m_around != nullptr)
        awaitThroughTrigger(b, *m_around, m_around->m_backwardClock, *done.node);
}

void BackwardLoop::awaitThroughTrigger(Builder& b, Loop& loop, Clock& clock, const Node& awaited) {
    if (clock.trigger == nullptr) {
        clock.trigger =
            &wiredNode(b, &loop, "ControlTrigger", {}, loop.isBackward() ? "b_sync" : "f_sync");
        b.graph().addControlInput(*clock.next, *clock.trigger);
    }
    b.graph().addControlInput(*clock.trigger, awaited);
}

void BackwardLoop::admit(Builder& b, NodeSpec& node) {
    // Such an op goes into the forward loop, which then pushes its small result and not the tensor.
    const std::string_view type = node.op->type;
    if (type == "Shape" || type == "Size" || type == "Rank") {
        const Node& source = *node.inputs[0].node;
        if (enclosingLoop(source.context) == &m_forward && source.role() != OpRole::Exit) {
            node.context = source.context;
            node.controlInputs.clear();
            return source.context->admit(b, node);
        }
    }
    Loop::admit(b, node);
}

const Node* BackwardLoop::constantBehind(Output value) const {
    if (enclosingLoop(value.node->context) != &m_forward)
        return nullptr;
    if (m_forward.isGateway(*value.node))
        return m_around != nullptr ? m_around->constantBehind(value.node->inputs[0]) : nullptr;
    return value.node->role() == OpRole::Constant ? value.node : nullptr;
}

Output BackwardLoop::substituteFor(Builder& b, Output value) {
    if (enclosingLoop(value.node->context) != &m_forward)
        return {};
    if (const Node* constant = constantBehind(value)) {
        const InContext inside(b, this);
        return b.constant(constant->attr<Tensor>("value"));
    }
    if (m_forward.isGateway(*value.node))
        return import(b, value.node->inputs[0]);
    return carryBack(b, value, value.node->context);
}

Output BackwardLoop::carryBack(Builder& b, Output value, ControlFlowContext* pusher) {
    const OutsideControl outside(b);
    return recall(b, record(b, value, pusher), value);
}

Output BackwardLoop::record(Builder& b, Output value, ControlFlowContext* pusher) {
    const Output stack = [&] {
        const InContext home(b, m_home);
        const ColocateWith together(b, value.node);
        return b.op("StackV2", {b.tensor(-1)}, {{"elem_type", value.dtype()}}, "f_acc");
    }();
    const Output handle = asFlowContext(pusher)->import(b, m_forward.import(b, stack));
    const Node& push = wiredNode(b, pusher, "StackPushV2", {handle, value});
    b.graph().addControlInput(push, *m_forwardClock.count.node);
    if (value.node->context == &m_forward)
        b.graph().addControlInput(*m_forwardClock.next, push);
    else
        awaitThroughTrigger(b, m_forward, m_forwardClock, push);
    return stack;
}

Output BackwardLoop::recall(Builder& b, Output stack, Output value) {
    const InContext inside(b, this);
    // A branch pushes only in the iterations that take it, so only those may pop.
    if (const CondBranch* branch = branchAround(value.node->context, m_home))
        stack = b.node("Switch", {stack, branch->fork().predicate}).output(branch->side() ? 1 : 0);
    const Output popped = b.op("StackPopV2", {stack}, {{"elem_type", value.dtype()}});
    b.graph().overrideShape(popped, value.shape());
    // With one iteration at a time, the pops are in order anyway.
    if (settings().parallelIterations > 1)
        awaitThroughTrigger(b, *this, m_backwardClock, *popped.node);
    return popped;
}

BackwardLoop* openBackwardLoop(const Builder& b) {
    return dynamic_cast<BackwardLoop*>(b.context());
}

} // namespace flowstep::library
