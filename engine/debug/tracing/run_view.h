#pragma once

#include "engine/debug/tracing/backward_passes.h"
#include "engine/debug/tracing/trail.h"
#include "engine/runtime/run.h"

#include <map>

namespace flowstep::checks {

using ShapesSeen = std::map<Output, Shape>;

/// A run in progress, as the checks see it.
struct RunView {
    const Run& run;
    std::vector<Tensor> feeds;
    const BackwardPasses& backward;
    Trail trail;

    /// Fires those ops and what they need again. They need not be part of the run.
    void fireAgain(const Nodes& ops, Trail::Visitor visit) const;
    /// The real shapes of the inputs of those ops, and of all that comes before them. In a loop
    /// they are the last ones.
    ShapesSeen shapesBefore(const Nodes& ops) const;
    /// The line that has asked for the run, if the program has.
    SourceLine line() const { return run.thread() != nullptr ? run.thread()->line : SourceLine(); }
};

/// The tensor of a value. It has none for a dead one, or a variable that is not initialized.
inline const Tensor& tensorOf(const Value& value) {
    return value.variable != nullptr ? value.variable->value() : value.tensor;
}

} // namespace flowstep::checks
