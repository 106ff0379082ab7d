#include "engine/library/flow/loop.h"

#include "engine/graph/graph.h"

#include <algorithm>

namespace flowstep::library {

LoopVariable& Loop::enter(Builder& b, Output initial, const PartialShape& invariant,
                          const Name& name) {
    const Output entered = entrance(b, "Enter", {initial}, enterAttrs(false), name).output();
    b.graph().overrideShape(entered, invariant);
    return m_variables.emplace_back(LoopVariable{.enter = entered});
}

LoopVariable& Loop::enterDirectly(Builder& b, Output initial, const PartialShape& invariant,
                                  const Name& name) {
    const Output entered = wiredNode(b, this, "Enter", {initial}, name, enterAttrs(false)).output();
    b.graph().overrideShape(entered, invariant);
    return m_variables.emplace_back(LoopVariable{.enter = entered});
}

void Loop::merge(Builder& b, LoopVariable& variable, const Name& name) {
    // The second input holds the place of the next iteration's value.
    variable.merge =
        wiredNode(b, this, "Merge", {Outputs{variable.enter, variable.enter}}, name).output();
    if (!m_pivot)
        m_pivot = variable.merge;
}

void Loop::setTest(Builder& b, Output test, const Name& name) {
    const InContext inside(b, this);
    m_test = b.op("LoopCond", {test}, {}, name);
}

void Loop::gate(Builder& b, LoopVariable& variable) {
    variable.gate = &wiredNode(b, this, "Switch", {variable.merge, m_test});
}

const Node& Loop::carryOver(Builder& b, LoopVariable& variable, Output next) {
    const InContext inside(b, this);
    const Node& carrier = b.node("NextIteration", {next});
    b.graph().replaceInput(*variable.merge.node, 1, carrier.output());
    return carrier;
}

Output Loop::exit(Builder& b, LoopVariable& variable, const Name& name, Output last) {
    const Output value = last ? last : variable.gate->output(0);
    return variable.exit = wiredNode(b, outer(), "Exit", {value}, name).output();
}

LoopVariable& Loop::addVariable(Builder& b, Output initial, const PartialShape& invariant,
                                const Name& name) {
    LoopVariable& variable = enter(b, initial, invariant, name);
    merge(b, variable);
    gate(b, variable);
    return variable;
}

Output Loop::bringIn(Builder& b, Output value) {
    const std::string_view type = value.isRef() ? "RefEnter" : "Enter";
    return m_constants.emplace_back(entrance(b, type, {value}, enterAttrs(true), {}).output());
}

bool Loop::needsPivot(const NodeSpec& node) const {
    // A shared value is alive even in the last round, whose test fails.
    const auto differsByRound = [&](const Node* source) {
        return enclosingLoop(source->context) == this && !isGateway(*source);
    };
    return std::ranges::none_of(node.inputs, differsByRound, &Output::node) &&
           std::ranges::none_of(node.controlInputs, differsByRound);
}

const Node& Loop::importControl(Builder& b, const Node& dependency) {
    if (enclosingLoop(dependency.context) == this)
        return dependency;
    // Only values can enter a loop, so TensorFlow too drops the wait for an op that gives none.
    if (dependency.outputCount() == 0)
        return *m_pivot.node;
    const OutsideControl outside(b);
    const InContext inside(b, this);
    return b.node("Identity", {dependency.output()});
}

Attrs Loop::enterAttrs(bool isConstant) const {
    return {{"frame_name", name()},
            {"is_constant", isConstant},
            {"parallel_iterations", m_settings.parallelIterations}};
}

Loop* loopAround(ControlFlowContext* context) {
    return dynamic_cast<Loop*>(enclosingLoop(context));
}

} // namespace flowstep::library
