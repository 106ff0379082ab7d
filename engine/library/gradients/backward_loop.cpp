#include "engine/library/gradients/backward_loop.h"

#include "engine/graph/constant_value.h"
#include "engine/graph/graph.h"
#include "engine/library/flow/cond_branch.h"

namespace flowstep::library {
namespace {

/// Axes and sizes stay constants, so that the gradients' static shapes are known.
std::optional<Tensor> valueToRebuild(Output value) {
    if (value.node->role() == OpRole::Constant || isInteger(value.dtype()))
        return constantValue(value);
    return std::nullopt;
}

} // namespace

BackwardLoop::BackwardLoop(Builder& b, Loop& forward)
    : Loop(b.context(), b.graph().uniqueName(b.nameScope() + "/" + forward.frameName()),
           forward.parallelIterations(), true),
      m_forward(forward) {
    countDownFrom(b, countForwardRounds(b));
}

Output BackwardLoop::countForwardRounds(Builder& b) {
    const OutsideControl outside(b);
    const InContext around(b, m_forward.outer());
    const Output zero = b.tensor(0, DType::Int32, "f_count");
    LoopVariable& counter = m_forward.addVariable(b, zero, zero.shape(), "f_count");
    const InContext inside(b, &m_forward);
    m_forwardClock =
        finishCounter(b, m_forward, counter, b.op("Add", {counter.current(), 1}), "f_sync");
    return m_forward.exit(b, counter, "f_count");
}

void BackwardLoop::countDownFrom(Builder& b, Output rounds) {
    LoopVariable& counter = enter(b, rounds, rounds.shape(), "b_count");
    merge(b, counter);
    const OutsideControl outside(b);
    const InContext inside(b, this);
    setTest(b, b.op("Greater", {counter.merge, 0}));
    gate(b, counter);
    setPivot(b.op("Identity", {counter.current()}));
    m_backwardClock = finishCounter(b, *this, counter, b.op("Sub", {pivot(), 1}), "b_sync");
}

BackwardLoop::Clock BackwardLoop::finishCounter(Builder& b, Loop& loop, LoopVariable& counter,
                                                Output next, const Name& name) {
    // A trigger is alive even when a stack op in an untaken branch is dead.
    const Node& done = b.node("ControlTrigger", {}, {}, name);
    b.graph().addControlInput(loop.carryOver(b, counter, next), done);
    return {next, &done};
}

Output BackwardLoop::substituteFor(Builder& b, Output value) {
    if (enclosingLoop(value.node->context) != &m_forward)
        return {};
    if (m_forward.isGateway(*value.node))
        return import(b, value.node->inputs[0]);
    if (const auto known = valueToRebuild(value)) {
        const InContext inside(b, this);
        return b.constant(*known);
    }
    return recall(b, record(b, value), value);
}

Output BackwardLoop::record(Builder& b, Output value) {
    // Within another loop each of its iterations gets a new stack, whose handle that loop's own
    // backward loop recalls like any other value.
    const InContext around(b, m_forward.outer());
    const Output stack = b.op("StackV2", {-1}, {{"elem_type", value.dtype()}}, "f_acc");
    const InContext inside(b, &m_forward);
    const Node& push = b.node("StackPushV2", {stack, value});
    b.graph().addControlInput(push, *m_forwardClock.count.node);
    b.graph().addControlInput(*m_forwardClock.done, push);
    return stack;
}

Output BackwardLoop::recall(Builder& b, Output stack, Output value) {
    const InContext inside(b, this);
    // A branch pushes only in the iterations that take it, so only those may pop.
    if (const auto* branch = dynamic_cast<const CondBranch*>(value.node->context))
        stack = b.node("Switch", {stack, branch->fork().predicate}).output(branch->side() ? 1 : 0);
    const Output popped = b.op("StackPopV2", {stack}, {{"elem_type", value.dtype()}});
    b.graph().addControlInput(*popped.node, *m_backwardClock.count.node);
    b.graph().addControlInput(*m_backwardClock.done, *popped.node);
    b.graph().overrideShape(popped, value.shape());
    return popped;
}

} // namespace flowstep::library
