#pragma once

#include "engine/recording/parameter_counts.h"

namespace flowstep {

/// All that is worked out about the model of a graph at one moment.
struct Model {
    Model(const Moment& moment, const GraphIndex& index)
        : graph(index.graph()), map(moment, index), parameters(moment, index, map) {}

    GraphId graph;
    ModelMap map;
    ParameterCounts parameters;
};

} // namespace flowstep
