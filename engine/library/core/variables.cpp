#include "engine/library/core/variables.h"

#include "engine/graph/graph.h"
#include "engine/library/array/generators.h"
#include "engine/library/array/selecting.h"
#include "engine/library/core/grouping.h"
#include "engine/library/core/initial_value_guard.h"
#include "engine/library/core/variable_scope.h"
#include "engine/library/flow/cond.h"

#include <algorithm>

namespace flowstep::library {
namespace {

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
    if (options.validatesShape && !options.shape && !value.shape().isFullyKnown())
        fail(ErrorCode::Value,
             "A variable needs a fully known shape, but '{}' has shape {}. Pass "
             "validate_shape=False to allow that.",
             value.name(), value.shape());
    return value;
}

void buildReferenceOps(Builder& b, Variable& variable, Output value, bool validatesShape) {
    variable.initializer =
        &b.node("Assign", {variable.handle, value}, {{"validate_shape", validatesShape}});
    variable.snapshot = identity(b, variable.handle, "read");
}

void buildResourceOps(Builder& b, Variable& variable, Output value) {
    variable.initializer = &b.node("AssignVariableOp", {variable.handle, value}, {}, "Assign");
    const NameScope scope(b, "Read");
    variable.snapshot = b.op("ReadVariableOp", {variable.handle}, {{"dtype", value.dtype()}});
}

void collect(Graph& graph, const Variable& variable, Strings keys) {
    if (variable.isTrainable && std::ranges::count(keys, collection::trainableVariables) == 0)
        keys.emplace_back(collection::trainableVariables);
    for (const std::string& key : keys)
        graph.addToCollection(key, &variable);
}

const Variable* resourceVariableOf(const Operand& target) {
    const Variable* variable = target.variable();
    return variable != nullptr && variable->isResource() ? variable : nullptr;
}

Assignment write(Builder& b, const std::string& type, const Operand& target, const Operand& value,
                 const Attrs& attrs, const Name& name) {
    const Variable* variable = resourceVariableOf(target);
    if (variable == nullptr) {
        if (target.output() && !target.output().isRef())
            fail(ErrorCode::Attribute, "'{}' is a tensor and no variable, so it has no assign.",
                 target.output().name());
        return assignmentBy(b.node(type, {target, value}, attrs, name), target);
    }
    const Output tensor = b.tensor(value, variable->dtype());
    const ControlDependencies after(b, variable->readAfter ? Nodes{variable->readAfter} : Nodes());
    return assignmentBy(b.node(type + "VariableOp", {target, tensor}, {}, name), target);
}

} // namespace

const Variable& createVariable(Builder& b, const VariableOptions& options) {
    const bool isResource =
        options.isResource.value_or(currentVariableScope(b)->isResource.value_or(false));
    const OutsideControl outside(b);
    const NameScope scope(b, options.name, "Variable");
    const std::string name = b.nameScope();
    Variable variable{.initialValue = buildInitialValue(b, options, isResource),
                      .isTrainable = options.isTrainable};
    const bool keepsShape = options.validatesShape || isResource;
    variable.handle =
        b.op(isResource ? "VarHandleOp" : "VariableV2", {},
             {{"shape",
               options.shape.value_or(keepsShape ? variable.initialValue.shape() : PartialShape())},
              {"dtype", variable.initialValue.dtype()},
              {"shared_name", isResource ? name : ""}},
             scope.name());
    if (isResource) {
        const NameScope inner(b, "IsInitialized");
        isVariableInitialized(b, variable);
    }
    const Output value = guardInitialValue(b, variable.initialValue, name);
    if (isResource)
        buildResourceOps(b, variable, value);
    else
        buildReferenceOps(b, variable, value, options.validatesShape && !options.shape);

    const Variable& kept = b.graph().addVariable(variable, options.isShareable);
    collect(b.graph(), kept, options.collections.value_or(Strings{collection::globalVariables}));
    return kept;
}

Output readValue(Builder& b, const Variable& variable) {
    if (!variable.isResource())
        return identity(b, variable.handle, "read");
    const Output value = [&] {
        const NameScope scope(b, "Read");
        return b.tensor(variable);
    }();
    return identity(b, value);
}

Output isVariableInitialized(Builder& b, const Variable& variable) {
    return b.op(variable.isResource() ? "VarIsInitializedOp" : "IsVariableInitialized",
                {variable.handle});
}

Output initializedValue(Builder& b, const Variable& variable) {
    if (variable.initializer == nullptr || variable.initializer->inputs.size() != 2)
        fail(ErrorCode::Value, "Variable {} has no initial value.", variable.name());
    const OutsideControl outside(b);
    return cond(
        b, isVariableInitialized(b, variable), [&] { return Outputs{readValue(b, variable)}; },
        [&] { return Outputs{variable.initializer->inputs[1]}; })[0];
}

Assignment assignmentBy(const Node& op, const Operand& target) {
    const Variable* variable = resourceVariableOf(target);
    if (variable == nullptr)
        return {&op, op.output()};
    Variable after = *variable;
    after.readAfter = &op;
    // TensorFlow builds the read at once, which shows in the names and seeds of later ops.
    Builder builder(*op.graph);
    const NameScope scope(builder, op.name.substr(0, op.name.rfind('/') + 1));
    const InContext inside(builder, op.context);
    after.snapshot = builder.tensor(after);
    return {&op, op.graph->addVariable(after)};
}

Assignment assign(Builder& b, const Operand& target, const Operand& value, bool validatesShape,
                  const Name& name) {
    return write(b, "Assign", target, value, {{"validate_shape", validatesShape}}, name);
}

Assignment assignAdd(Builder& b, const Operand& target, const Operand& value, const Name& name) {
    return write(b, "AssignAdd", target, value, {}, name);
}

Assignment assignSub(Builder& b, const Operand& target, const Operand& value, const Name& name) {
    return write(b, "AssignSub", target, value, {}, name);
}

Output countUpTo(Builder& b, const Operand& target, std::int64_t limit, const Name& name) {
    if (const Variable* variable = resourceVariableOf(target))
        return b.op("ResourceCountUpTo", {target}, {{"limit", limit}, {"T", variable->dtype()}},
                    name);
    return b.op("CountUpTo", {target}, {{"limit", limit}}, name);
}

const Node& variablesInitializer(Builder& b, const Variables& variables, const Name& name) {
    Nodes initializers;
    for (const Variable* variable : variables)
        initializers.push_back(variable->initializer);
    std::erase(initializers, nullptr);
    return group(b, initializers, name);
}

Output reportUninitialized(Builder& b, const Variables& variables, const Name& name) {
    const NameScope scope(b, name, "report_uninitialized_variables");
    if (variables.empty())
        return b.constant(Tensor(DType::String, {0}));
    Outputs flags;
    Strings names;
    for (const Variable* variable : variables) {
        flags.push_back(isVariableInitialized(b, *variable));
        names.push_back(variable->name());
    }
    const Output isUnset = b.op("LogicalNot", {b.op("Pack", {flags}, {}, "stack")});
    return booleanMask(b, b.constant(Tensor::vector(names)), isUnset);
}

const Variable* findGlobalStep(const Graph& graph) {
    const Variables collected = graph.collected<const Variable*>(collection::globalStep);
    if (!collected.empty())
        return collected.front();
    const Node* named = graph.findNode("global_step");
    return named != nullptr ? graph.variableOf(*named) : nullptr;
}

const Variable& createGlobalStep(Builder& b) {
    if (findGlobalStep(b.graph()) != nullptr)
        fail(ErrorCode::Value, "The global step already exists in this graph.");
    return getVariable(
        b, {.name = "global_step",
            .shape = PartialShape::scalar(),
            .dtype = DType::Int64,
            .initializer = [](Builder& inner, const Shape& shape,
                              DType dtype) { return zeros(inner, Dims(shape), dtype); },
            .isTrainable = false,
            .collections = Strings{collection::globalVariables, collection::globalStep}});
}

} // namespace flowstep::library
