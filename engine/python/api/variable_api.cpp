#include "engine/graph/graph.h"
#include "engine/library/core/variable_scope.h"
#include "engine/library/core/variables.h"
#include "engine/python/api/attribute_flags.h"
#include "engine/python/api/native_module.h"
#include "engine/python/binding/api.h"
#include "engine/python/host/host.h"

namespace flowstep::python {

using namespace library;

template <>
inline constexpr bool goesAsHandle<VariableScope> = true;

PYTHON_STRUCT(VariableSettings, reuse, isResource);
PYTHON_STRUCT(VariableOptions, initialValue, makeInitialValue, name, dtype, isTrainable,
              collections, validatesShape, shape, isResource, isShareable, isCached);

namespace {

using VariableHandle = Handle<const Variable*>;

void bindScopes(Api& api) {
    api.def("current_variable_scope", currentVariableScope);
    api.def("unique_scope_name", uniqueScopeName);
    api.def("enter_variable_scope", [](Builder& b, const Name& name, const std::string& defaultName,
                                       const VariableSettings& settings, bool opensNameScope) {
        return std::make_shared<InVariableScope>(b, name, defaultName, settings, opensNameScope);
    });
    api.def("reenter_variable_scope", [](Builder& b, const VariableScope& earlier,
                                         const VariableSettings& settings, bool opensNameScope) {
        return std::make_shared<InVariableScope>(b, earlier, settings, opensNameScope);
    });
    api.def<&InVariableScope::scope>("entered_variable_scope");
    api.def("create_variable_scope", [] { return VariableScope(); });
    api.def("scope_identity",
            [](const VariableScope& scope) { return reinterpret_cast<std::int64_t>(&scope); });
    api.defProperty<VariableScope, &VariableScope::name>("scope_name", "set_scope_name");
    api.defProperty<VariableScope, &VariableScope::originalNameScope>("scope_original_name",
                                                                      "set_scope_original_name");
    api.defProperty<VariableScope, &VariableScope::reuse>("scope_reuse", "set_scope_reuse");
    api.defProperty<VariableScope, &VariableScope::isResource>("scope_is_resource",
                                                               "set_scope_is_resource");
    api.def("find_shared_variable", findSharedVariable);
    api.def("share_variable", shareVariable);
}

/// The variable that these nodes make up, which the graph may know already.
VariableHandle adoptVariable(Output storage, const Node& initializer,
                             std::optional<Output> initialValue, Output snapshot,
                             bool isTrainable) {
    if (!storage || !snapshot || storage.node->role() != OpRole::Variable)
        fail(ErrorCode::Value, "A variable_def must name a variable's op and a read of it.");
    return {&storage.node->graph->addVariable({.handle = storage,
                                               .initializer = &initializer,
                                               .initialValue = initialValue.value_or(Output()),
                                               .snapshot = snapshot,
                                               .isTrainable = isTrainable})};
}

} // namespace

void bindVariables(Api& api) {
    bindScopes(api);
    api.def("prefers_resource_variables",
            [](Host& host) { return host.graphs.prefersResourceVariables; });
    api.def("prefer_resource_variables",
            [](Host& host, bool prefers) { host.graphs.prefersResourceVariables = prefers; });
    // These give handles, so that the Python object which asked can become the variable's own.
    api.def("create_variable", [](Builder& b, const VariableOptions& options) {
        return VariableHandle{&createVariable(b, options)};
    });
    api.def("adopt_variable", adoptVariable, "initializer initial_value snapshot is_trainable");
    api.def("storage_of", [](VariableHandle variable) { return variable.content->handle; });
    api.def("wrap_variable",
            [](VariableHandle variable) -> const Variable& { return *variable.content; });
    api.def("variable_of", [](const Node& node) { return node.graph->variableOf(node); });
    api.def("read_value", readValue);
    api.def("is_variable_initialized", isVariableInitialized);
    api.def("initialized_value", initializedValue);
    api.def("write_op",
            [](Builder& b, const std::string& type, const Operands& inputs, const Flags& flags,
               const Name& name) -> const Node& {
                return writeOp(b, type, inputs, attributesOf(flags), name);
            });
    api.def("value_after", valueAfter);
    api.def("assign_slice", assignSlice);
    api.def("count_up_to", countUpTo);
    api.def("report_uninitialized", reportUninitialized);
}

} // namespace flowstep::python
