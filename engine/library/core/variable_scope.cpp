#include "engine/library/core/variable_scope.h"

#include "engine/graph/graph.h"

#include <utility>

namespace flowstep::library {
namespace {

/// The variable scopes of one thread on one graph.
struct OpenScopes {
    VariableScopePtr current = std::make_shared<VariableScope>();
    std::map<std::string, int> counts; ///< How often each was opened since its parent was.
};

std::string pathWithin(const VariableScope& scope, const std::string& name) {
    return scope.name.empty() ? name : scope.name + "/" + name;
}

} // namespace

const VariableScopePtr& currentVariableScope(Builder& b) {
    return b.extensions.get<OpenScopes>().current;
}

std::string uniqueScopeName(Builder& b, const std::string& prefix) {
    const auto& scopes = b.extensions.get<OpenScopes>();
    std::string name = prefix;
    for (int number = 1; scopes.counts.contains(pathWithin(*scopes.current, name)); ++number)
        name = prefix + "_" + std::to_string(number);
    return name;
}

InVariableScope::InVariableScope(Builder& b, const Name& name, const std::string& defaultName,
                                 const VariableSettings& settings, bool opensNameScope)
    : m_builder(b) {
    if (!name && settings.reuse != Reuse::No)
        fail(ErrorCode::Value, "A variable scope without a name has nothing to reuse.");
    if (opensNameScope && name != "")
        m_nameScope.emplace(b, name, defaultName);
    VariableScope scope = *currentVariableScope(b);
    scope.name = pathWithin(scope, name ? *name : uniqueScopeName(b, defaultName));
    const bool hasNameScope = !b.nameScope().empty() && (m_nameScope || !opensNameScope);
    scope.originalNameScope = hasNameScope ? b.nameScope() + "/" : "";
    enter(std::move(scope), settings);
}

InVariableScope::InVariableScope(Builder& b, const VariableScope& earlier,
                                 const VariableSettings& settings, bool opensNameScope)
    : m_builder(b) {
    const std::string lastPart = earlier.name.substr(earlier.name.rfind('/') + 1);
    if (opensNameScope && !lastPart.empty())
        m_nameScope.emplace(b, lastPart);
    enter(earlier, settings);
    m_countsBeforeJump = b.extensions.get<OpenScopes>().counts;
}

InVariableScope::~InVariableScope() {
    auto& scopes = m_builder.extensions.get<OpenScopes>();
    if (m_countsBeforeJump) {
        scopes.counts = std::move(*m_countsBeforeJump);
    } else {
        // '0' follows '/', so this is the range of all paths below the scope.
        scopes.counts.erase(scopes.counts.lower_bound(m_scope->name + "/"),
                            scopes.counts.lower_bound(m_scope->name + "0"));
    }
    scopes.current = m_outer;
}

void InVariableScope::enter(VariableScope scope, const VariableSettings& settings) {
    if (settings.reuse != Reuse::No)
        scope.reuse = settings.reuse;
    if (settings.isResource)
        scope.isResource = settings.isResource;

    auto& scopes = m_builder.extensions.get<OpenScopes>();
    ++scopes.counts[scope.name];
    m_scope = std::make_shared<VariableScope>(std::move(scope));
    m_outer = std::exchange(scopes.current, m_scope);
}

} // namespace flowstep::library
