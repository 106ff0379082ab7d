#pragma once

#include "engine/graph/gradient_context.h"
#include "engine/graph/variable.h"
#include "engine/library/training/update_rules.h"

#include <map>

namespace flowstep::library {

struct Update {
    Gradient gradient; ///< With none, the variable is left alone.
    const Variable* variable = nullptr;
};

/// Builds the ops that move variables by a rule, and keeps the variables that the rule needs. It
/// serves one graph.
class Optimizer {
public:
    Optimizer(UpdateRule rule, std::string name)
        : m_rule(std::move(rule)), m_name(std::move(name)) {}

    /// The op that makes all updates, and then adds one to `globalStep` if that is not null.
    const Node& applyGradients(Builder& b, std::vector<Update> updates,
                               const Variable* globalStep = nullptr, const Name& name = {});

    /// Null if there is none, as before `applyGradients`.
    const Variable* slot(const Variable& variable, const std::string& name) const;
    /// In alphabetical order.
    Strings slotNames() const;
    /// All that it has made, in the order of their names.
    Variables variables() const;

private:
    using Arguments = std::map<std::string, Output>;

    void createState(Builder& b, const std::vector<Update>& updates);
    const Node& applyOne(Builder& b, const Update& update, const Arguments& settings) const;
    Operand inputFor(Builder& b, const std::string& argument, const Update& update,
                     const Arguments& settings) const;
    Nodes advancePowers(Builder& b, const Nodes& updates, const Arguments& settings) const;

    UpdateRule m_rule;
    std::string m_name;
    /// By the owner's handle, in the order of the rule's slots.
    std::map<Output, Variables> m_slots;
    /// By the argument that each is given for.
    std::map<std::string, const Variable*> m_powers;
};

/// Ends a training step in the present name scope, which is `scopeName`: waits for `updates`,
/// counts the step, and puts the resulting op in the collection of training ops.
const Node& finishStep(Builder& b, const Nodes& updates, const Variable* globalStep,
                       const std::string& scopeName);

} // namespace flowstep::library
