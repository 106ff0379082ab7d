#pragma once

#include "engine/graph/builder.h"
#include "engine/graph/variable.h"

#include <map>

// The names of variable scopes, and the sharing of variables by name. What else a scope hands down
// (initializers, regularizers, getters) is a program's own code, and so stays in Python.
namespace flowstep::library {

/// What a scope hands down to its variables and inner scopes.
struct VariableSettings {
    Reuse reuse = Reuse::No;
    std::optional<bool> isResource;
};

struct VariableScope : VariableSettings {
    std::string name;
    std::string originalNameScope;
};

using VariableScopePtr = std::shared_ptr<VariableScope>;

const VariableScopePtr& currentVariableScope(Builder& b);
/// `prefix`, or with the first `_N` that no scope opened in the current one has taken.
std::string uniqueScopeName(Builder& b, const std::string& prefix);

/// `tf.variable_scope`.
class InVariableScope {
public:
    /// Opens a scope within the current one. With no name, `defaultName` is made unique.
    InVariableScope(Builder& b, const Name& name, const std::string& defaultName = {},
                    const VariableSettings& settings = {}, bool opensNameScope = true);
    /// Jumps to a scope that was opened before, with its own path and settings.
    InVariableScope(Builder& b, const VariableScope& earlier, const VariableSettings& settings = {},
                    bool opensNameScope = true);
    ~InVariableScope();
    InVariableScope(const InVariableScope&) = delete;
    InVariableScope& operator=(const InVariableScope&) = delete;

    const VariableScopePtr& scope() const { return m_scope; }

private:
    void enter(VariableScope scope, const VariableSettings& settings);

    Builder& m_builder;
    std::optional<NameScope> m_nameScope;
    VariableScopePtr m_scope;
    VariableScopePtr m_outer;
    std::optional<std::size_t> m_markOfJump; ///< No name that is used within a jump stays used.
};

/// The variable that `tf.get_variable` made under this full name, or null if it is to make one.
/// Fails with ValueError if `reuse` forbids either, or if the shape or the dtype is another.
const Variable* findSharedVariable(Builder& b, const std::string& name, const PartialShape& shape,
                                   DType dtype, Reuse reuse);
void shareVariable(const Variable& variable, const std::string& name);

} // namespace flowstep::library
