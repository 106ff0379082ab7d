#pragma once

#include "engine/protocol/message.h"
#include "engine/protocol/order.h"
#include "engine/runtime/session.h"

namespace flowstep {

/// Changes a queue or a variable at once, in the name of a thread, and tells what it did. It fails
/// where an op would have to wait.
Message intervene(const Order& order, Session& session, ThreadId thread, Philox& random);

} // namespace flowstep
