#pragma once

#include "ui/graph/graph_scene.h"

namespace flowstep {

/// The scene's boxes and all its links in Graphviz's language, with open scopes as clusters.
QString dotText(const GraphScene& scene);

} // namespace flowstep
