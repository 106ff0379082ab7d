#include "engine/library/core/variable_scope.h"

#include "engine/graph/graph.h"

#include <set>
#include <utility>

namespace flowstep::library {
namespace {

/// The paths of the scopes that have been opened since their parents were.
class UsedPaths {
public:
    void add(const std::string& path) {
        if (m_paths.insert(path).second && m_markCount > 0)
            m_changes.push_back(path);
    }
    void forgetBelow(const std::string& parent) {
        // '0' follows '/', so this is the range of all paths below it.
        const auto end = m_paths.lower_bound(parent + "0");
        for (auto path = m_paths.lower_bound(parent + "/"); path != end;) {
            if (m_markCount > 0)
                m_changes.push_back(*path);
            forget(*path++);
        }
    }
    /// What to add to the path so that it is new, such as "_2".
    std::string freeSuffix(const std::string& path) {
        const auto suffixOf = [](int number) {
            return number == 0 ? "" : "_" + std::to_string(number);
        };
        int& number = m_firstFree[path];
        while (m_paths.contains(path + suffixOf(number)))
            ++number;
        return suffixOf(number);
    }

    std::size_t mark() {
        ++m_markCount;
        return m_changes.size();
    }
    void goBackTo(std::size_t mark) {
        --m_markCount;
        for (; m_changes.size() > mark; m_changes.pop_back())
            if (!m_paths.insert(m_changes.back()).second)
                forget(m_changes.back());
    }

private:
    void forget(const std::string& path) {
        m_firstFree.erase(path);
        m_firstFree.erase(path.substr(0, path.rfind('_')));
        m_paths.erase(m_paths.find(path));
    }

    std::set<std::string> m_paths;
    std::map<std::string, int> m_firstFree; ///< No lower number is free for that path.
    std::vector<std::string> m_changes;     ///< Those that came or went since the first mark.
    int m_markCount = 0;
};

/// The variable scopes of one thread on one graph.
struct OpenScopes {
    VariableScopePtr current = std::make_shared<VariableScope>();
    UsedPaths used;
};

std::string pathWithin(const VariableScope& scope, const std::string& name) {
    return scope.name.empty() ? name : scope.name + "/" + name;
}

} // namespace

const VariableScopePtr& currentVariableScope(Builder& b) {
    return b.extensions.get<OpenScopes>().current;
}

std::string uniqueScopeName(Builder& b, const std::string& prefix) {
    auto& scopes = b.extensions.get<OpenScopes>();
    return prefix + scopes.used.freeSuffix(pathWithin(*scopes.current, prefix));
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
    m_markOfJump = b.extensions.get<OpenScopes>().used.mark();
}

InVariableScope::~InVariableScope() {
    auto& scopes = m_builder.extensions.get<OpenScopes>();
    if (m_markOfJump)
        scopes.used.goBackTo(*m_markOfJump);
    else
        scopes.used.forgetBelow(m_scope->name);
    scopes.current = m_outer;
}

void InVariableScope::enter(VariableScope scope, const VariableSettings& settings) {
    if (settings.reuse != Reuse::No)
        scope.reuse = settings.reuse;
    if (settings.isResource)
        scope.isResource = settings.isResource;

    auto& scopes = m_builder.extensions.get<OpenScopes>();
    scopes.used.add(scope.name);
    m_scope = std::make_shared<VariableScope>(std::move(scope));
    m_outer = std::exchange(scopes.current, m_scope);
}

} // namespace flowstep::library
