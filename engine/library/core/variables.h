#pragma once

#include "engine/graph/builder.h"
#include "engine/graph/variable.h"

#include <functional>

namespace flowstep::library {

/// The arguments of `tf.Variable`. Give either `initialValue` or `makeInitialValue`.
struct VariableOptions {
    std::optional<Operand> initialValue;
    /// Called in the scope "NAME/Initializer", outside every control block.
    std::function<Operand()> makeInitialValue;
    Name name;
    DType dtype = DType::Invalid;
    bool isTrainable = true;
    std::optional<Strings> collections; ///< By default, the global variables.
    bool validatesShape = true;
    std::optional<PartialShape> shape; ///< By default, that of the initial value.
    std::optional<bool> isResource;    ///< By default, as the variable scope says.
    bool isShareable = false;          ///< Set by `getVariable`.
};

const Variable& createVariable(Builder& b, const VariableOptions& options);

/// A new read, which waits for the open control blocks.
Output readValue(Builder& b, const Variable& variable);
Output isVariableInitialized(Builder& b, const Variable& variable);
/// The variable's value if it has one, and else its initial value.
Output initializedValue(Builder& b, const Variable& variable);

/// The result of writing to a variable: the op, and the variable as it is afterwards.
struct Assignment {
    const Node* op = nullptr;
    Operand value; ///< The op's output, or for a resource variable a stand-in that reads after it.
};

/// Wraps any op that writes to `target`, such as a scatter.
Assignment assignmentBy(const Node& op, const Operand& target);

// `target` is a variable of either kind, or a reference tensor.
Assignment assign(Builder& b, const Operand& target, const Operand& value,
                  bool validatesShape = true, const Name& name = {});
Assignment assignAdd(Builder& b, const Operand& target, const Operand& value,
                     const Name& name = {});
Assignment assignSub(Builder& b, const Operand& target, const Operand& value,
                     const Name& name = {});
Output countUpTo(Builder& b, const Operand& target, std::int64_t limit, const Name& name = {});

const Node& variablesInitializer(Builder& b, const Variables& variables, const Name& name = "init");
/// A vector of the names of those that have no value.
Output reportUninitialized(Builder& b, const Variables& variables, const Name& name = {});

/// Null if the graph has none.
const Variable* findGlobalStep(const Graph& graph);
const Variable& createGlobalStep(Builder& b);

} // namespace flowstep::library
