#pragma once

#include "engine/protocol/diagnosis.h"
#include "engine/runtime/plan.h"

// The mistakes that the edges of one run give away.
namespace flowstep::checks {

/// `variant` picks among the wordings of a code. The nodes' names fill their first blanks.
Finding findingOf(const std::string& code, const Nodes& nodes, SourceLine line,
                  const std::string& variant = {});

/// Whether it is an optimizer's own update of a variable.
bool isOptimizerOp(const Node& node);
bool isMovingAverage(const Node& node);

std::vector<Finding> findUnorderedAccesses(const Plan& plan);
/// A runner's thread may mean to drop what it dequeues, as a filter does.
std::vector<Finding> findEffectsOutsideCond(const Plan& plan, bool isOfRunner);

/// Both of those, for the run of each op that no other needs.
std::vector<Finding> checkGraph(const Graph& graph);

} // namespace flowstep::checks
