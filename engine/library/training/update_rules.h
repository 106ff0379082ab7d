#pragma once

#include "engine/graph/builder.h"
#include "engine/graph/gradient_context.h"
#include "engine/graph/variable.h"

#include <functional>
#include <map>

// The ops that move one variable in a training step.
namespace flowstep::library {

/// A variable's slots and an optimizer's settings, by the names of the update op's inputs.
using UpdateArguments = std::map<std::string, Operand>;

/// Builds the form of the op "ApplyFORMULA" that suits the variable and the gradient. The settings
/// are cast to the variable's dtype.
const Node& buildUpdate(Builder& b, const std::string& formula, const Variable& variable,
                        const Gradient& gradient, const UpdateArguments& arguments,
                        const Attrs& attrs);

/// Adds values to some rows of a variable, and gives all of it afterwards.
using RowAdder = std::function<Output(const Operand& variable, Output indices, Output values)>;

/// Adam has no op for some rows, since its averages fade in all of them at every step. It takes
/// the arguments and attributes of ApplyAdam. With "use_nesterov", only the given rows move.
const Node& buildAdamForRows(Builder& b, const Variable& variable, const Gradient& rows,
                             const UpdateArguments& arguments, const Attrs& attrs,
                             const RowAdder& addToRows);

} // namespace flowstep::library
