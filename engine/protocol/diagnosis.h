#pragma once

#include "engine/protocol/ids.h"
#include "engine/protocol/message.h"
#include "engine/tensor/source_line.h"

#include <string>
#include <vector>

namespace flowstep {

/// One thread's wait, on the way from the main thread to the root of a hang.
struct WaitLink {
    ThreadId thread = noId;
    NodeRef op; ///< The blocked op, if the thread waits in one.
    QueueId queue = noId;
    Message sentence;
    SourceLine threadLine; ///< Where the thread stands.
    SourceLine opLine;     ///< Where the op was built.
    SourceLine queueLine;  ///< Where the queue was built.
};

/// Why a program does not move.
struct Diagnosis {
    std::string code;      ///< Stable, such as "no_producer".
    bool isCertain = true; ///< Otherwise the program is only probably stuck, and runs on.
    Message cause;
    Message fix;
    std::vector<WaitLink> chain;
    std::vector<QueueId> rootQueues;
    std::vector<NodeRef> rootOps;
};

/// A mistake in a program or a graph.
struct Finding {
    std::string code; ///< Stable, such as "split_batch". A hang has that of its diagnosis.
    Message why;
    Message fix;
    std::vector<NodeRef> nodes;
    SourceLine line;
};

} // namespace flowstep
