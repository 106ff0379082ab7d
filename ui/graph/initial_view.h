#pragma once

#include "ui/graph/graph_scene.h"

namespace flowstep {

/// The centre of a window of that size that shows the most of the main flow, with a liking for its
/// start.
QPointF busiestSpot(const GraphScene& scene, QSizeF window);

} // namespace flowstep
