#pragma once

#include "engine/graph/node.h"

namespace flowstep {

/// Which ops keep a queue filled. Its threads live in the runtime.
struct QueueRunner {
    const Node* queue = nullptr;
    Nodes enqueueOps; ///< One per thread.
    const Node* closeOp = nullptr;
    const Node* cancelOp = nullptr;
    /// The errors that mean "no more input", and end a thread quietly.
    std::vector<ErrorCode> endOfInput{ErrorCode::OutOfRange};
};

} // namespace flowstep
