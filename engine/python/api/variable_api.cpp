#include "engine/graph/graph.h"
#include "engine/library/array/scattering.h"
#include "engine/library/core/variable_scope.h"
#include "engine/library/core/variables.h"
#include "engine/library/math/initializers.h"
#include "engine/python/api/native_module.h"
#include "engine/python/binding/api.h"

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
    api.def("enter_variable_scope", [](Builder& b, const Name& name, const std::string& defaultName,
                                       const VariableSettings& settings, bool opensNameScope) {
        return opened(
            std::make_shared<InVariableScope>(b, name, defaultName, settings, opensNameScope));
    });
    api.def("reenter_variable_scope", [](Builder& b, const VariableScope& earlier,
                                         const VariableSettings& settings, bool opensNameScope) {
        return opened(std::make_shared<InVariableScope>(b, earlier, settings, opensNameScope));
    });
    api.def("create_variable_scope", [](const std::string& name, const VariableSettings& settings) {
        return describe(std::make_shared<VariableScope>(VariableScope{settings, name}));
    });
    api.def("scope_names", [](const VariableScope& scope) {
        return std::tuple(scope.name, scope.originalNameScope);
    });
    api.def("scope_settings", [](const VariableScope& scope) { return VariableSettings(scope); });
    api.def("set_scope_settings", [](VariableScope& scope, const VariableSettings& settings) {
        static_cast<VariableSettings&>(scope) = settings;
    });
    api.def("get_variable", getVariableOrStandIn);
    api.def("call_getter", [](Builder& b, const VariableGetter& getter,
                              const VariableRequest& request) { return getter(b, request); });
}

void bindInitializers(Api& api) {
    api.def("call_initializer",
            [](Builder& b, const Initializer& initializer, const PartialShape& shape, DType dtype) {
                if (!shape.isFullyKnown())
                    fail(ErrorCode::Value, "An initializer needs a known shape, not {}.", shape);
                return initializer(b, shape.toShape(), dtype);
            });
    api.def("zeros_initializer", zerosInitializer);
    api.def("ones_initializer", onesInitializer);
    api.def("constant_initializer", constantInitializer);
    api.def("identity_initializer", identityInitializer);
    api.def("random_uniform_initializer", randomUniformInitializer);
    api.def("random_normal_initializer", randomNormalInitializer);
    api.def("truncated_normal_initializer", truncatedNormalInitializer);
    api.def("orthogonal_initializer", orthogonalInitializer);
    api.def("uniform_unit_scaling_initializer", uniformUnitScalingInitializer);
    api.def("variance_scaling_initializer", varianceScalingInitializer);
    api.def("contrib_variance_scaling_initializer", contribVarianceScalingInitializer);
}

} // namespace

void bindVariables(Api& api) {
    bindScopes(api);
    bindInitializers(api);
    api.def("create_variable", createVariable);
    api.def("variable_of", [](const Node& node) { return node.graph->variableOf(node); });
    api.def("read_value", readValue);
    api.def("is_variable_initialized", isVariableInitialized);
    api.def("initialized_value", initializedValue);
    api.def("assign", assign);
    api.def("assign_add", assignAdd);
    api.def("assign_sub", assignSub);
    api.def("scatter", scatter);
    api.def("assign_slice", assignSlice);
    api.def("count_up_to", countUpTo);
    api.def("variables_initializer", variablesInitializer);
    api.def("report_uninitialized", reportUninitialized);
    api.def("find_global_step", findGlobalStep);
    api.def("create_global_step", createGlobalStep);
}

} // namespace flowstep::python
