#pragma once

#include "engine/debug/tracing/run_view.h"

namespace flowstep::checks {

/// How a tensor has come to hold a NaN or an infinity.
struct NonFiniteOrigin {
    Output source; ///< The first tensor that held one.
    Tensor value;  ///< Of that tensor.
    /// Of the op that made it. Empty if it was fed or stored, or came from outside the run.
    std::vector<Tensor> inputs;
    /// The op that made a NaN of an infinity, if there is one.
    const Node* turnedBy = nullptr;
    Nodes path; ///< From the source on.
    bool endsInNan = false;

    bool isComputed() const { return !inputs.empty(); }
    /// The program has put an infinity there, as it does in a mask.
    bool isGivenInfinity() const;
};

/// Fires the run's ops again, and tells the origin for each of the tensors that is not finite.
std::vector<std::optional<NonFiniteOrigin>> traceNonFinite(const RunView& view,
                                                           const Outputs& tensors);

bool hasNan(const Tensor& tensor);

} // namespace flowstep::checks
