#pragma once

#include "engine/debug/search/exploration.h"

namespace flowstep::search {

/// Says how an outcome differs from the first, or the first from the second, and which race makes
/// it so. Empty for a lone outcome that ends well.
std::vector<Message> explainOutcome(const std::vector<Outcome>& outcomes, std::size_t index);

} // namespace flowstep::search
