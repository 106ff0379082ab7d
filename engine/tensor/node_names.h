// The parts of a node's name, and the names that TensorFlow gives to the ops of a gradient.
#pragma once

#include <string_view>

namespace flowstep {

/// "a/b/" for "a/b/c", and nothing for "c".
inline std::string_view scopeAround(std::string_view name) {
    return name.substr(0, name.rfind('/') + 1);
}

/// "a/b" for "a/b/c", and nothing for "c".
inline std::string_view parentPath(std::string_view name) {
    const std::string_view scope = scopeAround(name);
    return scope.substr(0, scope.size() - int{!scope.empty()});
}

/// "c" for "a/b/c".
inline std::string_view lastPartOf(std::string_view name) {
    return name.substr(scopeAround(name).size());
}

/// "conv" for "conv_12".
inline std::string_view stemOf(std::string_view name) {
    const std::size_t end = name.find_last_not_of("0123456789");
    return end != std::string_view::npos && end + 1 < name.size() && name[end] == '_'
               ? name.substr(0, end)
               : name;
}

/// Whether the op holds a gradient that a call of `tf.gradients` starts from.
inline bool namesFirstGradient(std::string_view name) {
    return !scopeAround(name).empty() && lastPartOf(name).starts_with("grad_ys_");
}

/// "a/b" for "a/b_grad/c" or "a/b_grad_1/c", and nothing if there is no such scope.
inline std::string_view differentiatedName(std::string_view name) {
    constexpr std::string_view suffix = "_grad";
    for (std::string_view scope = parentPath(name); !scope.empty(); scope = parentPath(scope))
        if (const std::string_view stem = stemOf(scope); stem.ends_with(suffix))
            return stem.substr(0, stem.size() - suffix.size());
    return {};
}

} // namespace flowstep
