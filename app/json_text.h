#pragma once

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace flowstep {

/// On one line. Names in files need not be UTF-8, and JSON must be.
inline std::string jsonText(const nlohmann::ordered_json& value) {
    return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

inline nlohmann::ordered_json orNull(const std::string& text) {
    return text.empty() ? nullptr : nlohmann::ordered_json(text);
}

/// As JSON, or with a line for each key.
inline std::string reportText(const nlohmann::ordered_json& report, bool wantsJson) {
    if (wantsJson)
        return jsonText(report) + '\n';
    std::string text;
    for (const auto& entry : report.items())
        text += fmt::format("{:17} {}\n", entry.key(), jsonText(entry.value()));
    return text;
}

} // namespace flowstep
