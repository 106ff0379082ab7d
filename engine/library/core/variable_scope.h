#pragma once

#include "engine/graph/builder.h"
#include "engine/graph/variable.h"

#include <functional>
#include <map>

namespace flowstep::library {

/// Builds the initial value of a variable.
using Initializer = std::function<Output(Builder&, const Shape&, DType)>;
/// Builds a loss for a variable, or gives null for none.
using Regularizer = std::function<Output(Builder&, const Variable&)>;

/// The arguments of `tf.get_variable`. What is left unset comes from the variable scope.
struct VariableRequest {
    std::string name;
    PartialShape shape;
    DType dtype = DType::Invalid;
    Initializer initializer;
    std::optional<Operand> initialValue; ///< In place of an initializer.
    Regularizer regularizer;
    bool isTrainable = true;
    std::optional<Strings> collections;
    bool validatesShape = true;
    std::optional<bool> isResource;
    Reuse reuse = Reuse::No; ///< Set from the scope.
};

/// Finds or makes the variable of a request that has its full name and all of its scope's settings.
using VariableGetter = std::function<Operand(Builder&, const VariableRequest&)>;
/// Stands between `get_variable` and the real getter, and may return any tensor instead.
using CustomGetter =
    std::function<Operand(Builder&, const VariableGetter&, const VariableRequest&)>;

/// What a scope hands down to its variables and inner scopes.
struct VariableSettings {
    Reuse reuse = Reuse::No;
    Initializer initializer;
    Regularizer regularizer;
    CustomGetter customGetter;
    DType dtype = DType::Invalid;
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
    std::optional<std::map<std::string, int>> m_countsBeforeJump;
};

/// `tf.get_variable`: a variable, unless a custom getter gives something else.
Operand getVariableOrStandIn(Builder& b, VariableRequest request);
/// The same, for callers that need a real variable.
const Variable& getVariable(Builder& b, VariableRequest request);

} // namespace flowstep::library
