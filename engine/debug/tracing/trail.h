#pragma once

#include "engine/graph/kernel_context.h"
#include "engine/runtime/plan.h"

#include <absl/functional/function_ref.h>

namespace flowstep {
class Session;
}

namespace flowstep::checks {

/// Whether firing the op again gives the same and changes nothing. A random op needs its stream.
bool isRepeatable(const Node& node);

/// Whether the op is not repeatable, and gives more than a handle. An enqueue gives nothing.
bool needsKeeping(const Node& node);

/// What is kept of a run in progress, so that its ops can be fired again to look at their values.
/// That costs next to nothing until something has gone wrong. The executor writes to variables
/// last, so they mostly still hold what the run has seen.
class Trail {
public:
    using Visitor = absl::FunctionRef<void(const Node& op, std::span<const Value> inputs,
                                           std::span<const Value> outputs)>;

    explicit Trail(Session& session) : m_session(session) {}

    // These keep nothing once a limit is reached, as in a long loop.
    void keepStream(const Node& randomOp);
    void keepOutputs(const Node& unrepeatableOp, std::span<const Value> outputs);

    /// Runs a plan with no effect on the session, and gives the fetches. An op that fails or that
    /// the trail lacks stops only what depends on it. Such a fetch is dead.
    std::vector<Value> follow(const Plan& plan, std::span<const Tensor> feeds, Visitor visit) const;

private:
    class Services;

    Session& m_session;
    std::vector<std::pair<const Node*, Philox>> m_streams;
    /// An entry for each output of each firing, and a dead one for an op without outputs.
    std::vector<std::pair<const Node*, Value>> m_outputs;
    std::size_t m_bytes = 0;
};

} // namespace flowstep::checks
