#pragma once

#include "engine/protocol/command.h"
#include "engine/recording/moment.h"
#include "engine/recording/value_text.h"

namespace flowstep {

/// What the step did, in the user's own names and with real values. Empty before the first step.
std::vector<Message> narrate(const Moment& moment);
/// The same for a step that a move has led to. At the end of a layer or of an iteration, it tells
/// of all of that.
std::vector<Message> narrate(const Moment& moment, const Move& move);

/// What an op that waits at a queue lacks, such as "needs 3 items, holds 2".
Message needOf(const QueueState& queue, const event::Waiter& waiter);

} // namespace flowstep
