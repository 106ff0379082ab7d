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
    bool isShareable = false;          ///< Whether `tf.get_variable` makes it.
    /// Whether it has a caching device. All uses of a resource variable then share one read.
    bool isCached = false;
};

const Variable& createVariable(Builder& b, const VariableOptions& options);

/// A new read, which waits for the open control blocks.
Output readValue(Builder& b, const Variable& variable);
Output isVariableInitialized(Builder& b, const Variable& variable, const Name& name = {});
/// The variable's value if it has one, and else its initial value.
Output initializedValue(Builder& b, const Variable& variable);

/// The result of writing to a variable: the op, and the variable as it is afterwards.
struct Assignment {
    const Node* op = nullptr;
    Operand value; ///< The op's output, or for a resource variable a stand-in that reads after it.
};

// `target` is a variable of either kind, or a reference tensor.

/// Builds the op that writes to `inputs[0]`, with the new values as its last input. `type` and
/// `attrs` are those of the op for a reference variable, such as AssignAdd or ScatterNdUpdate.
const Node& writeOp(Builder& b, const std::string& type, Operands inputs, const Attrs& attrs = {},
                    const Name& name = {});
/// The target as it is after an op that writes to it.
Operand valueAfter(Builder& b, const Node& op, const Operand& target);

// These are `tf.assign` and its like. Only `assign` gives its name to a resource variable's op.
Assignment assign(Builder& b, const Operand& target, const Operand& value,
                  bool validatesShape = true, const Name& name = {});
Assignment assignAdd(Builder& b, const Operand& target, const Operand& value,
                     const Name& name = {});
Assignment assignSub(Builder& b, const Operand& target, const Operand& value,
                     const Name& name = {});
Assignment scatter(Builder& b, const std::string& type, const Operand& target,
                   const Operand& indices, const Operand& updates);
Output countUpTo(Builder& b, const Operand& target, std::int64_t limit, const Name& name = {});
/// Overwrites the part of `target` that `slice`, the result of a StridedSlice, reads.
Operand assignSlice(Builder& b, const Operand& target, Output slice, const Operand& value,
                    const Name& name = {});

/// A vector of the names of those that have no value. `handles` are variables' own outputs.
Output reportUninitialized(Builder& b, const Outputs& handles, const Name& name = {});

} // namespace flowstep::library
