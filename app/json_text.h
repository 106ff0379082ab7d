#pragma once

#include <nlohmann/json.hpp>

namespace flowstep {

/// On one line. Names in files need not be UTF-8, and JSON must be.
inline std::string jsonText(const nlohmann::ordered_json& value) {
    return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

} // namespace flowstep
