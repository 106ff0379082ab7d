#pragma once

#include "engine/recording/moment.h"

namespace flowstep {

/// What the step did, in the user's own names and with real values. Empty before the first step.
std::vector<Message> narrate(const Moment& moment);

/// What an op that waits at a queue lacks, such as "needs 3 items, holds 2".
Message needOf(const QueueState& queue, const event::Waiter& waiter);

/// A value short enough for a sentence. A large tensor is given by its type and shape.
std::string briefText(const ValueSummary& value, int digits = 6);
/// One component as itself, several as a tuple.
std::string briefText(std::span<const ValueSummary> components, int digits = 6);

} // namespace flowstep
