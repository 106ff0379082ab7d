#include "engine/library/core/variables.h"

#include "engine/graph/graph.h"
#include "engine/library/array/selecting.h"
#include "engine/library/core/grouping.h"
#include "engine/library/core/initial_value_guard.h"
#include "engine/library/core/variable_scope.h"
#include "engine/library/flow/cond.h"

#include <algorithm>

namespace flowstep::library {
namespace {

/// An initializer's ops stand with their variable, unless the program has placed them elsewhere.
void colocateWithFutureVariable(Builder& b, std::optional<ColocateWith>& guard) {
    if (b.colocation().empty())
        guard.emplace(b, b.nameScope());
}

Output buildInitialValue(Builder& b, const VariableOptions& options, bool isResource) {
    if (!options.makeInitialValue && !options.initialValue)
        fail(ErrorCode::Value, "A variable needs an initial value.");
    std::optional<NameScope> scope;
    if (options.makeInitialValue || isResource)
        scope.emplace(b, "Initializer");
    const Output value =
        b.tensor(options.makeInitialValue ? options.makeInitialValue() : *options.initialValue,
                 options.dtype, "initial_value");
    if (value.node->context != nullptr)
        fail(ErrorCode::Value,
             "The initial value '{}' comes from inside a cond or a loop. Give a function instead.",
             value.name());
    if (!isResource && options.validatesShape && !value.shape().isFullyKnown())
        fail(ErrorCode::Value,
             "A variable needs a fully known shape, but '{}' has shape {}. Pass "
             "validate_shape=False to allow that.",
             value.name(), value.shape());
    return value;
}

/// The initial value and the op that holds the variable, which is named as the present scope.
Variable buildStorage(Builder& b, const VariableOptions& options, bool isResource) {
    std::optional<ColocateWith> beside;
    if (options.makeInitialValue || isResource)
        colocateWithFutureVariable(b, beside);
    const Output value = buildInitialValue(b, options, isResource);
    const bool keepsShape = options.validatesShape || isResource;
    const Output handle =
        b.op(isResource ? "VarHandleOp" : "VariableV2", {},
             {{"shape", options.shape.value_or(keepsShape ? value.shape() : PartialShape())},
              {"dtype", value.dtype()},
              {"shared_name", isResource ? b.nameScope() : ""}},
             b.nameScope() + "/");
    return {.handle = handle, .initialValue = value, .isTrainable = options.isTrainable};
}

void buildReferenceOps(Builder& b, Variable& variable, const VariableOptions& options) {
    const Output value = guardInitialValue(b, variable.initialValue, variable.name());
    variable.initializer =
        &b.node("Assign", {variable.handle, value}, {{"validate_shape", options.validatesShape}});
    const ColocateWith beside(b, options.isCached ? nullptr : variable.handle.node);
    variable.snapshot = identity(b, variable.handle, "read");
}

void buildResourceOps(Builder& b, Variable& variable, const VariableOptions& options) {
    {
        const NameScope scope(b, "IsInitialized");
        isVariableInitialized(b, variable);
    }
    const ColocateWith beside(b, variable.handle.node);
    {
        const NameScope scope(b, "Assign");
        const Output value = guardInitialValue(b, variable.initialValue, variable.name());
        variable.initializer =
            &b.node("AssignVariableOp", {variable.handle, value}, {}, scope.name());
    }
    const NameScope scope(b, "Read");
    variable.snapshot =
        b.op("ReadVariableOp", {variable.handle}, {{"dtype", variable.initialValue.dtype()}});
    if (options.isCached) {
        const ColocateWith anywhere(b, nullptr, true);
        variable.snapshot = identity(b, variable.snapshot);
    }
}

bool prefersResource(Builder& b) {
    const auto& byDefault = b.graph().prefersResourceVariables;
    return currentVariableScope(b)->isResource.value_or(byDefault && byDefault());
}

Output isHandleInitialized(Builder& b, Output handle, const Name& name) {
    return b.op(handle.dtype() == DType::Resource ? "VarIsInitializedOp" : "IsVariableInitialized",
                {handle}, {}, name);
}

void collect(Graph& graph, const Variable& variable, Strings keys) {
    if (variable.isTrainable && std::ranges::count(keys, collection::trainableVariables) == 0)
        keys.emplace_back(collection::trainableVariables);
    for (const std::string& key : keys)
        graph.addToCollection(key, &variable);
}

} // namespace

const Variable& createVariable(Builder& b, const VariableOptions& options) {
    const bool isResource = options.isResource.value_or(prefersResource(b));
    const OutsideControl outside(b);
    const NameScope scope(b, options.name, "Variable");
    Variable variable = buildStorage(b, options, isResource);
    if (isResource)
        buildResourceOps(b, variable, options);
    else
        buildReferenceOps(b, variable, options);

    const Variable& kept = b.graph().addVariable(variable, options.isShareable);
    collect(b.graph(), kept, options.collections.value_or(Strings{collection::globalVariables}));
    return kept;
}

Output readValue(Builder& b, const Variable& variable) {
    if (!variable.isResource())
        return identity(b, variable.handle, "read");
    if (variable.readAfter != nullptr)
        return b.tensor(variable);
    const Output value = [&] {
        const NameScope scope(b, "Read");
        return b.op("ReadVariableOp", {variable.handle}, {{"dtype", variable.dtype()}});
    }();
    return identity(b, value);
}

Output isVariableInitialized(Builder& b, const Variable& variable, const Name& name) {
    return isHandleInitialized(b, variable.handle, name);
}

Output initializedValue(Builder& b, const Variable& variable) {
    if (variable.initializer == nullptr || variable.initializer->inputs.size() != 2)
        fail(ErrorCode::Value, "Variable {} has no initial value.", variable.name());
    const OutsideControl outside(b);
    return cond(
        b, isVariableInitialized(b, variable), [&] { return Outputs{readValue(b, variable)}; },
        [&] { return Outputs{variable.initializer->inputs[1]}; })[0];
}

Output reportUninitialized(Builder& b, const Outputs& handles, const Name& name) {
    const NameScope scope(b, name);
    if (handles.empty())
        return b.constant(Tensor(DType::String, {0}));
    Outputs flags;
    Strings names;
    for (const Output handle : handles) {
        flags.push_back(isHandleInitialized(b, handle, {}));
        names.push_back(handle.node->name);
    }
    const Output isUnset = b.op("LogicalNot", {b.op("Pack", {flags}, {}, "stack")});
    return booleanMask(b, b.constant(Tensor::vector(names)), isUnset);
}

} // namespace flowstep::library
