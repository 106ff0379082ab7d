#include "engine/library/flow/cond_branch.h"

#include "engine/graph/graph.h"

#include <algorithm>

namespace flowstep::library {

CondSwitch::CondSwitch(Builder& b, const Operand& test) {
    const Variable* variable = test.variable();
    const bool isReference = variable != nullptr && !variable->isResource();
    const Node& decision = b.node("Switch", {isReference ? variable->handle : test, test});
    whenTrue = b.op("Identity", {decision.output(1)}, {}, "switch_t");
    whenFalse = b.op("Identity", {decision.output(0)}, {}, "switch_f");
    predicate = b.op("Identity", {test}, {}, "pred_id");
}

CondBranch::CondBranch(Builder& b, const CondSwitch& fork, bool side)
    : FlowContext(b.context(), b.graph().uniqueName(b.nameScope() + "/cond_text")), m_fork(fork),
      m_side(side) {
    m_imports[fork.predicate] = fork.predicate;
    m_pivot = side ? fork.whenTrue : fork.whenFalse;
    b.graph().setContext(*m_pivot.node, this);
}

CondBranch& CondBranch::sibling() const {
    return dynamic_cast<CondBranch&>(*(m_side ? m_fork.whenFalse : m_fork.whenTrue).node->context);
}

Output CondBranch::bringIn(Builder& b, Output value) {
    const ColocateWith together(b, value.node, true);
    return entrance(b, value.isRef() ? "RefSwitch" : "Switch", {value, m_fork.predicate}, {},
                    "Switch")
        .output(m_side ? 1 : 0);
}

bool CondBranch::needsPivot(const NodeSpec& node) const {
    // A control edge from a Switch is alive on both sides, so it holds nothing back.
    return node.inputs.empty() && std::ranges::none_of(node.controlInputs, [&](const Node* other) {
               return isWithin(other->context, this) && !isGateway(*other);
           });
}

Output mergeBranches(Builder& b, ControlFlowContext* around, Output whenFalse, Output whenTrue,
                     const Name& name) {
    const bool isRef = whenFalse.isRef() && whenTrue.isRef();
    return wiredNode(b, around, isRef ? "RefMerge" : "Merge", {Outputs{whenFalse, whenTrue}},
                     name.value_or("Merge"))
        .output();
}

} // namespace flowstep::library
