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

namespace {

/// A handle to a scope, and a number that tells it from all others.
auto describe(const VariableScopePtr& scope) {
    return std::tuple(scope, reinterpret_cast<std::int64_t>(scope.get()));
}

auto opened(const std::shared_ptr<InVariableScope>& guard) {
    return std::tuple(guard, describe(guard->scope()));
}

void bindScopes(Api& api) {
    api.def("current_variable_scope", [](Builder& b) { return describe(currentVariableScope(b)); });
    api.def("unique_scope_name", uniqueScopeName);
    api.def("enter_variable_scope", [](Builder& b, const Name& name, const std::string& defaultName,
                                       const VariableSettings& settings, bool opensNameScope) {
        return opened(
            std::make_shared<InVariableScope>(b, name, defaultName, settings, opensNameScope));
    });
    api.def("reenter_variable_scope", [](Builder& b, const VariableScope& earlier,
                                         const VariableSettings& settings, bool opensNameScope) {
        return opened(std::make_shared<InVariableScope>(b, earlier, settings, opensNameScope));
    });
    api.def("create_variable_scope", [] { return describe(std::make_shared<VariableScope>()); });
    api.def("scope_fields", [](const VariableScope& scope) {
        return std::tuple(scope.name, scope.originalNameScope, scope.reuse, scope.isResource);
    });
    api.def("set_scope_fields",
            [](VariableScope& scope, const std::string& name, const std::string& originalNameScope,
               Reuse reuse, std::optional<bool> isResource) {
                scope = {{reuse, isResource}, name, originalNameScope};
            });
    api.def("find_shared_variable", findSharedVariable);
    api.def("share_variable", shareVariable);
}

/// The variable that these nodes make up, which the graph may know already.
const Variable& adoptVariable(Output handle, const Node& initializer, Output initialValue,
                              Output snapshot, bool isTrainable) {
    if (!handle || !snapshot || handle.node->role() != OpRole::Variable)
        fail(ErrorCode::Value, "A variable_def must name a variable's op and a read of it.");
    return handle.node->graph->addVariable(
        {handle, &initializer, initialValue, snapshot, isTrainable});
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
        const Variable& variable = createVariable(b, options);
        return std::tuple(makeHandle(&variable), variable.handle);
    });
    api.def("adopt_variable", [](Output handle, const Node& initializer, Output initialValue,
                                 Output snapshot, bool isTrainable) {
        return makeHandle(&adoptVariable(handle, initializer, initialValue, snapshot, isTrainable));
    });
    api.def("wrap_variable", [](const Variable& variable) { return &variable; });
    api.def("variable_of", [](const Node& node) { return node.graph->variableOf(node); });
    api.def("read_value", readValue);
    api.def("is_variable_initialized", isVariableInitialized);
    api.def("initialized_value", initializedValue);
    api.def("write_op",
            [](Builder& b, const std::string& type, const Operands& inputs, const Flags& flags,
               const Name& name) { return &writeOp(b, type, inputs, attributesOf(flags), name); });
    api.def("value_after", valueAfter);
    api.def("assign_slice", assignSlice);
    api.def("count_up_to", countUpTo);
    api.def("report_uninitialized", reportUninitialized);
}

} // namespace flowstep::python
