#include "engine/sketch/python/scopes.h"

#include "engine/sketch/python/literals.h"

#include <absl/strings/ascii.h>

namespace flowstep::sketch::python {

void Scopes::moveTo(const std::string& scope) {
    while (present() != scope && !liesIn(scope, present())) {
        m_open.pop_back();
        m_listing.close();
        m_listing.skipLine();
    }
    while (present() != scope) {
        const std::string path = scope.substr(0, scope.find('/', present().size() + 1));
        // Opened as new, it would take the name that an optimizer's gradients get on the canvas.
        const bool isNew =
            !isUsed(path) &&
            !absl::AsciiStrToLower(std::string(baseNameOf(path))).starts_with("gradients");
        const bool isVariableScope = isNew && m_open.back().isVariableScope;
        std::string line =
            fmt::format("with tf.{}_scope({})", isVariableScope ? "variable" : "name",
                        quoted(isNew ? baseNameOf(path) : path + "/"));
        if (const auto kept = m_kept.find(path); kept != m_kept.end() && isVariableScope)
            line += " as " + (kept->second = m_listing.nameFor(path + "_scope"));
        m_listing.skipLine();
        m_listing.open(line + ":");
        noteUsed(path);
        m_open.push_back({path, isVariableScope});
    }
}

void Scopes::keep(const std::string& scope) {
    if (m_kept.try_emplace(scope).second && scope.empty())
        m_listing.add((m_kept[scope] = "root_scope") + " = tf.get_variable_scope()");
}

std::string Scopes::kept(const std::string& scope) const {
    const auto found = m_kept.find(scope);
    return found == m_kept.end() ? "" : found->second;
}

std::string Scopes::spell(const std::string& name) {
    const bool isTaken = isUsed(name);
    noteUsed(name);
    return quoted(isTaken             ? name + "/"
                  : present().empty() ? name
                                      : name.substr(present().size() + 1));
}

bool Scopes::suitsGetVariable(const std::string& name) const {
    return m_open.back().isVariableScope && !isUsed(name);
}

void Scopes::noteUsed(const std::string& name) {
    m_used.insert(absl::AsciiStrToLower(name));
}

bool Scopes::isUsed(const std::string& name) const {
    return m_used.contains(absl::AsciiStrToLower(name));
}

} // namespace flowstep::sketch::python
