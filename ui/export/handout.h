#pragma once

#include "ui/graph/graph_view.h"

namespace flowstep {

inline constexpr StepNumber mostHandoutSteps = 5000;

/// A web page that steps through a recording from that step on, and needs nothing but itself.
/// `draw` gives the picture of the graph at the workspace's step.
QByteArray handoutOf(Workspace& workspace, StepNumber first,
                     const std::function<GraphScene&()>& draw);

} // namespace flowstep
