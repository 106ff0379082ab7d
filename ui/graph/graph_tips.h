#pragma once

#include "ui/graph/graph_scene.h"

namespace flowstep {

/// The tooltip of the box, slot or edge at a point of the scene, with its value at the workspace's
/// step. An edge counts from `reach` away. It is empty where there is nothing.
QString tipAt(const Workspace& workspace, const GraphScene& scene, QPointF point, double reach);

} // namespace flowstep
