#pragma once

#include "engine/graph/node.h"

// The kinds of op that several checks need to recognise.
namespace flowstep::checks {

/// Whether running the op changes a variable or a queue, takes an item, or prints.
bool hasEffect(const Node& node);
/// Whether the op is an optimizer's own update of a variable.
bool isOptimizerOp(const Node& node);
bool isMovingAverage(const Node& node);

/// Without the `_1`, `_2` and so on that keep the names of ops and scopes apart.
std::string withoutNumbers(std::string_view name);

} // namespace flowstep::checks
