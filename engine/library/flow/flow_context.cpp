#include "engine/library/flow/flow_context.h"

#include "engine/graph/graph.h"

namespace flowstep::library {
namespace {

struct KeptContexts {
    std::vector<std::shared_ptr<FlowContext>> contexts;
};

/// Takes a node's inputs as they are.
class Wiring : public ControlFlowContext {
public:
    void admit(Builder& /*builder*/, NodeSpec& /*node*/) override {}
    bool isInLoop() const override { return false; }
};

} // namespace

void FlowContext::admit(Builder& b, NodeSpec& node) {
    for (Output& input : node.inputs)
        input = import(b, input);
    const bool isLoose = needsPivot(node);
    for (const Node*& dependency : node.controlInputs)
        dependency = &importControl(b, *dependency);
    if (isLoose)
        node.controlInputs.push_back(m_pivot.node);
}

bool FlowContext::isInLoop() const {
    return isLoop() || (m_outer != nullptr && m_outer->isInLoop());
}

Output FlowContext::import(Builder& b, Output value) {
    if (!value)
        Output::failOnNull();
    if (value.node->context == this || enclosingLoop(value.node->context) == this)
        return value;
    if (value.node->graph != &b.graph())
        return value; // The graph refuses it, and says why.
    if (const auto found = m_imports.find(value); found != m_imports.end())
        return found->second;
    const OutsideControl outside(b);
    Output imported = substituteFor(b, value);
    if (!imported) {
        FlowContext* around = asFlowContext(m_outer);
        if (around == nullptr)
            requireOutsideLoops(*value.node);
        imported = bringIn(b, around != nullptr ? around->import(b, value) : value);
        m_gateways.insert(imported.node->id);
    }
    return m_imports[value] = imported;
}

bool FlowContext::isGateway(const Node& node) const {
    return m_gateways.contains(node.id);
}

const Node& FlowContext::importControl(Builder& b, const Node& dependency) {
    if (FlowContext* around = asFlowContext(m_outer))
        return around->importControl(b, dependency);
    requireOutsideLoops(dependency);
    return dependency;
}

Output FlowContext::substituteFor(Builder&, Output) {
    return {};
}

const Node& FlowContext::entrance(Builder& b, std::string_view type, const Operands& inputs,
                                  const Attrs& attrs, const Name& name) {
    const InContext outside(b, m_outer);
    const Node& node = b.node(type, inputs, attrs, name);
    b.graph().setContext(node, this);
    return node;
}

std::vector<std::shared_ptr<FlowContext>>& contextsOf(Graph& graph) {
    return graph.extensions.get<KeptContexts>().contexts;
}

FlowContext* asFlowContext(ControlFlowContext* context) {
    return dynamic_cast<FlowContext*>(context);
}

bool isWithin(ControlFlowContext* inner, const ControlFlowContext* outer) {
    while (inner != outer && asFlowContext(inner) != nullptr)
        inner = asFlowContext(inner)->outer();
    return inner == outer || outer == nullptr;
}

FlowContext* enclosingLoop(ControlFlowContext* context) {
    FlowContext* around = asFlowContext(context);
    while (around != nullptr && !around->isLoop())
        around = asFlowContext(around->outer());
    return around;
}

const Node& wiredNode(Builder& b, ControlFlowContext* context, std::string_view type,
                      const Operands& inputs, const Name& name, const Attrs& attrs) {
    const OutsideControl outside(b);
    Wiring wiring;
    const InContext wired(b, &wiring);
    const Node& node = b.node(type, inputs, attrs, name);
    b.graph().setContext(node, context);
    return node;
}

} // namespace flowstep::library
