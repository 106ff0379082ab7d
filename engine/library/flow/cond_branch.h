#pragma once

#include "engine/library/flow/flow_context.h"

namespace flowstep::library {

/// The nodes by which a cond decides.
struct CondSwitch {
    CondSwitch(Builder& b, const Operand& test);

    Output whenTrue;
    Output whenFalse;
    Output predicate;
};

/// One side of a cond. Outer values reach it through Switch nodes.
class CondBranch : public FlowContext {
public:
    /// Made in the builder's present context, as the fork was.
    CondBranch(Builder& b, const CondSwitch& fork, bool side);

    bool isLoop() const override { return false; }
    const CondSwitch& fork() const { return m_fork; }
    bool side() const { return m_side; }
    CondBranch& sibling() const;

protected:
    Output bringIn(Builder& b, Output value) override;
    bool needsPivot(const NodeSpec& node) const override;

private:
    CondSwitch m_fork;
    bool m_side;
};

/// Joins a tensor of each branch into one of the context around them.
Output mergeBranches(Builder& b, ControlFlowContext* around, Output whenFalse, Output whenTrue,
                     const Name& name = {});

} // namespace flowstep::library
