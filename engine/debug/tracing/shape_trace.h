#pragma once

#include "engine/debug/tracing/run_view.h"

namespace flowstep::checks {

/// Follows the sizes that an op cannot reconcile back to the ops that have made them.
class ShapeTrace {
public:
    struct Axis {
        Output tensor;
        int axis = 0;
    };
    /// From an input of the op back to where its size first appears.
    using Way = std::vector<Axis>;

    /// For a tensor that was not seen, it takes what the graph knows.
    ShapeTrace(ShapesSeen shapes, Outputs feeds)
        : m_shapes(std::move(shapes)), m_feeds(std::move(feeds)) {}

    PartialShape shapeOf(Output tensor) const;
    std::int64_t sizeOf(Axis axis) const { return shapeOf(axis.tensor).dim(axis.axis); }
    bool isFed(Output tensor) const;

    /// Two inputs of the op, each with the axis on which they disagree. Empty if that is unknown.
    std::vector<std::pair<int, int>> conflictOf(const Node& op) const;
    Way wayBack(Axis start) const;

private:
    std::optional<Axis> stepBack(Axis from) const;
    std::optional<Axis> sameSizeAmongInputs(Axis from) const;

    ShapesSeen m_shapes;
    Outputs m_feeds;
};

} // namespace flowstep::checks
