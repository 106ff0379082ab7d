#pragma once

#include "engine/graph/builder.h"

#include <functional>

namespace flowstep::library {

using Seed = std::optional<std::int64_t>;

/// Nodes that TensorFlow would keep in a function of their own, where later seeds do not count
/// them. It is an extension of the graph.
struct UncountedNodes {
    int count = 0;
    /// Set while a dataset's function is built, which counts its own nodes.
    std::function<int()> countInFunction;
};

/// The `seed` and `seed2` attributes for a random op. Without an op seed they depend on how many
/// nodes the graph has, so call it exactly where TensorFlow does.
Attrs seedAttrs(const Builder& b, Seed opSeed);

} // namespace flowstep::library
