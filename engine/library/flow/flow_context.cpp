#include "engine/library/flow/flow_context.h"

#include "engine/graph/graph.h"

namespace flowstep::library {
namespace {

struct KeptContexts {
    std::vector<std::shared_ptr<FlowContext>> contexts;
};

void requireOutsideLoops(const Node& node) {
    if (enclosingLoop(node.context) != nullptr)
        fail(ErrorCode::Value,
             "'{}' is in a while loop, so only ops of that loop can use it. Return it as a loop "
             "variable instead.",
             node.name);
}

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

Output FlowContext::import(Builder& b, Output value) {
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

void keepContext(Graph& graph, std::shared_ptr<FlowContext> context) {
    graph.extensions.get<KeptContexts>().contexts.push_back(std::move(context));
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
                      const Operands& inputs, const Name& name) {
    const OutsideControl outside(b);
    const Node& node = b.node(type, inputs, {}, name);
    b.graph().setContext(node, context);
    return node;
}

} // namespace flowstep::library
