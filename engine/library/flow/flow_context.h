#pragma once

#include "engine/graph/builder.h"
#include "engine/graph/control_flow_context.h"

#include <map>
#include <memory>
#include <set>

namespace flowstep::library {

/// What a cond's branch and a loop have in common. The graph owns them.
class FlowContext : public ControlFlowContext {
public:
    FlowContext(ControlFlowContext* outer, std::string name)
        : m_outer(outer), m_name(std::move(name)) {}

    void admit(Builder& b, NodeSpec& node) override;
    bool isInLoop() const override;
    /// The tensor that stands for `value` in here: itself, or the end of a chain of gateways.
    Output import(Builder& b, Output value);
    /// Whether this is a Switch or an Enter that `import` made.
    bool isGateway(const Node& node) const;

    ControlFlowContext* outer() const { return m_outer; }
    /// Unique in the graph. A loop's is also the name of its frame.
    const std::string& name() const { return m_name; }
    /// What stands for each outer value that it has used.
    const std::map<Output, Output>& imports() const { return m_imports; }
    /// Alive exactly when the context runs. Ops that nothing else holds back wait for it.
    Output pivot() const { return m_pivot; }
    virtual bool isLoop() const = 0;

protected:
    /// Builds the gateway for a value of the outer context.
    virtual Output bringIn(Builder& b, Output value) = 0;
    /// Whether a node, with its inputs imported, would run even when the context does not.
    virtual bool needsPivot(const NodeSpec& node) const = 0;
    /// What a node in here waits for in place of `dependency`.
    virtual const Node& importControl(Builder& b, const Node& dependency);
    /// Null, unless the context has its own way to get at `value`.
    virtual Output substituteFor(Builder& b, Output value);

    /// Builds a node from inputs of the outer context, which then belongs to this one.
    const Node& entrance(Builder& b, std::string_view type, const Operands& inputs,
                         const Attrs& attrs, const Name& name);

    Output m_pivot;
    std::map<Output, Output> m_imports;
    std::set<int> m_gateways;

private:
    ControlFlowContext* m_outer;
    std::string m_name;
};

/// All of a graph's, the oldest first.
std::vector<std::shared_ptr<FlowContext>>& contextsOf(Graph& graph);

/// Makes a context that lives as long as the graph.
template <class Context, class... Arguments>
Context& makeContext(Graph& graph, Arguments&&... arguments) {
    const auto context = std::make_shared<Context>(std::forward<Arguments>(arguments)...);
    contextsOf(graph).push_back(context);
    return *context;
}

/// Null for the top level.
FlowContext* asFlowContext(ControlFlowContext* context);
/// Whether `inner` is `outer` or lies in it. Everything lies in null.
bool isWithin(ControlFlowContext* inner, const ControlFlowContext* outer);
/// The innermost loop that `context` is or lies in, if any.
FlowContext* enclosingLoop(ControlFlowContext* context);

/// Builds a node on its inputs as they are, whatever is open, and gives it to `context`.
const Node& wiredNode(Builder& b, ControlFlowContext* context, std::string_view type,
                      const Operands& inputs, const Name& name = {}, const Attrs& attrs = {});

} // namespace flowstep::library
