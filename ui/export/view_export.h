#pragma once

#include "ui/graph/graph_scene.h"

namespace flowstep {

/// Whether the name ends in .svg, .png, .pdf or .dot.
bool isPictureName(const QString& path);

/// Writes all of the scene as it is folded and marked, in the format that the name tells. The file
/// is replaced whole or not at all. Gives the reason if that fails.
QString exportScene(GraphScene& scene, const QString& path, bool hasLegend);

} // namespace flowstep
