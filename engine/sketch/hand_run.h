#pragma once

#include "engine/graph/attr.h"
#include "engine/protocol/order.h"

namespace flowstep::sketch {

/// An order that the user gave. It goes by names, and so outlasts edits.
struct HandRun {
    OrderKind kind = OrderKind::Run;
    /// For a run, tensors and ops. Else the one queue, variable or checkpoint.
    Strings subjects;
    Strings fed;
    Strings values; ///< As the user wrote them: for each that is fed, or for the subject.
    /// The exception that it ended with. A run that never ended has DeadlineExceededError.
    std::string error;

    bool operator==(const HandRun&) const = default;
};

/// The orders of one session, as they ended.
struct HandRuns {
    std::vector<HandRun> runs;
    std::int64_t seed = 0;

    bool operator==(const HandRuns&) const = default;
};

} // namespace flowstep::sketch
