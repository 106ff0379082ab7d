#pragma once

#include "engine/debug/search/exploration.h"

#include <nlohmann/json_fwd.hpp>

// What `flowstep explore` prints.
namespace flowstep {

std::string outcomeLines(const search::Exploration& found);
/// The window words the sentences itself, and so gets each as an id with arguments too.
nlohmann::ordered_json outcomeJson(const search::Exploration& found, bool isForWindow);

} // namespace flowstep
