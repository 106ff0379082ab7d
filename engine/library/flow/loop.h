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

/// A while loop. Outer values reach it through Enter nodes. Each variable is built in the order of
/// the methods below, and more may be added to a finished loop.
class Loop : public FlowContext {
public:
    Loop(ControlFlowContext* outer, std::string frameName, std::int64_t parallelIterations,
         bool allowsGradients);

    LoopVariable& enter(Builder& b, Output initial, const PartialShape& invariant,
                        const Name& name = {});
    void merge(Builder& b, LoopVariable& variable);
    /// Ends the condition; once for the whole loop.
    void setTest(Builder& b, Output test);
    void gate(Builder& b, LoopVariable& variable);
    /// Gives the NextIteration node.
    const Node& carryOver(Builder& b, LoopVariable& variable, Output next);
    Output exit(Builder& b, LoopVariable& variable, const Name& name = {});

    /// Enters, merges and gates a variable of a loop that has its test.
    LoopVariable& addVariable(Builder& b, Output initial, const PartialShape& invariant,
                              const Name& name = {});
    void setPivot(Output pivot) { m_pivot = pivot; }

    bool isLoop() const override { return true; }
    const std::string& frameName() const { return m_frameName; }
    std::int64_t parallelIterations() const { return m_parallelIterations; }
    bool allowsGradients() const { return m_allowsGradients; }
    const std::deque<LoopVariable>& variables() const { return m_variables; }
    /// The Enter nodes of the outer values that every iteration shares.
    const Outputs& constants() const { return m_constants; }

protected:
    Output bringIn(Builder& b, Output value) override;
    bool needsPivot(const NodeSpec& node) const override;
    const Node& importControl(Builder& b, const Node& dependency) override;

private:
    Output enterNode(Builder& b, Output value, bool isConstant, const Name& name);

    std::string m_frameName;
    std::int64_t m_parallelIterations;
    bool m_allowsGradients;
    Output m_test;
    std::deque<LoopVariable> m_variables;
    Outputs m_constants;
};

/// The innermost loop that `context` is or lies in, if any.
Loop* loopAround(ControlFlowContext* context);

} // namespace flowstep::library
