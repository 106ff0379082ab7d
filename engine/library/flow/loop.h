#pragma once

#include "engine/library/flow/flow_context.h"

#include <deque>

namespace flowstep::library {

/// The ring of nodes that carries one value round a loop.
struct LoopVariable {
    Output initial() const { return enter.node->inputs[0]; }
    /// Its value in an iteration that passed the test.
    Output current() const { return gate->output(1); }
    Output next() const { return merge.node->inputs[1].node->inputs[0]; }

    Output enter;
    Output merge;
    const Node* gate = nullptr;
    Output exit;
};

struct LoopSettings {
    std::int64_t parallelIterations = 10;
    bool allowsGradients = true;
    Output maximumIterations; ///< May be null.
};

/// A while loop. Outer values reach it through Enter nodes. Each variable is built in the order of
/// the methods below, and more may be added to a finished loop.
class Loop : public FlowContext {
public:
    Loop(ControlFlowContext* outer, std::string frameName, const LoopSettings& settings)
        : FlowContext(outer, std::move(frameName)), m_settings(settings) {}

    LoopVariable& enter(Builder& b, Output initial, const PartialShape& invariant,
                        const Name& name = {});
    /// The same for a value that is alive just when the loop is, and so needs no way through the
    /// branches around it.
    LoopVariable& enterDirectly(Builder& b, Output initial, const PartialShape& invariant,
                                const Name& name);
    void merge(Builder& b, LoopVariable& variable, const Name& name = {});
    /// Ends the condition; once for the whole loop.
    void setTest(Builder& b, Output test, const Name& name = {});
    void gate(Builder& b, LoopVariable& variable);
    /// Gives the NextIteration node.
    const Node& carryOver(Builder& b, LoopVariable& variable, Output next);
    /// `last` may stand in for the false side of the gate.
    Output exit(Builder& b, LoopVariable& variable, const Name& name = {}, Output last = {});

    /// Enters, merges and gates a variable of a loop that has its test.
    LoopVariable& addVariable(Builder& b, Output initial, const PartialShape& invariant,
                              const Name& name = {});
    void setPivot(Output pivot) { m_pivot = pivot; }

    bool isLoop() const override { return true; }
    /// Whether it computes the gradients of another.
    virtual bool isBackward() const { return false; }
    const LoopSettings& settings() const { return m_settings; }
    /// Of the LoopCond node.
    Output test() const { return m_test; }
    const std::deque<LoopVariable>& variables() const { return m_variables; }
    /// The Enter nodes of the outer values that every iteration shares.
    const Outputs& constants() const { return m_constants; }

protected:
    Output bringIn(Builder& b, Output value) override;
    bool needsPivot(const NodeSpec& node) const override;
    const Node& importControl(Builder& b, const Node& dependency) override;

    Output m_test;
    std::deque<LoopVariable> m_variables;
    Outputs m_constants;

private:
    Attrs enterAttrs(bool isConstant) const;

    LoopSettings m_settings;
};

/// The innermost loop that `context` is or lies in, if any.
Loop* loopAround(ControlFlowContext* context);

} // namespace flowstep::library
