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

    using Fields =
        FieldList<Field<1, &WaitLink::thread>, Field<2, &WaitLink::op>, Field<3, &WaitLink::queue>,
                  Field<4, &WaitLink::sentence>, Field<5, &WaitLink::threadLine>,
                  Field<6, &WaitLink::opLine>, Field<7, &WaitLink::queueLine>>;
};

/// Why a program does not move.
struct Diagnosis {
    std::string code;      ///< Stable, such as "no_producer".
    bool isCertain = true; ///< Otherwise the program is at most probably stuck.
    Message cause;
    Message fix;
    std::vector<WaitLink> chain;
    std::vector<QueueId> rootQueues;
    std::vector<NodeRef> rootOps;
    /// The threads, processes and signals that might still end the wait.
    std::vector<WaitLink> helpers;
    /// This is no verdict, and has no code or fix: the helpers are still at work.
    bool isProgress = false;
    bool isOutOfPatience = false;
    CoordinatorId coordinator = noId; ///< One whose stop request may end the wait.

    /// Whether the program is not to go on.
    bool isFinal() const { return isCertain || isOutOfPatience; }

    using Fields =
        FieldList<Field<1, &Diagnosis::code>, Field<2, &Diagnosis::isCertain>,
                  Field<3, &Diagnosis::cause>, Field<4, &Diagnosis::fix>,
                  Field<5, &Diagnosis::chain>, Field<6, &Diagnosis::rootQueues>,
                  Field<7, &Diagnosis::rootOps>, Field<8, &Diagnosis::helpers>,
                  Field<9, &Diagnosis::isProgress>, Field<10, &Diagnosis::isOutOfPatience>,
                  Field<11, &Diagnosis::coordinator>>;
};

/// A mistake in a program or a graph.
struct Finding {
    std::string code; ///< Stable, such as "split_batch". A hang has that of its diagnosis.
    Message why;
    Message fix;
    std::vector<NodeRef> nodes; ///< The one to look at comes first.
    SourceLine line;
    std::vector<Message> evidence;
    std::vector<NodeRef> path; ///< The way from the cause to where it shows.
    std::int64_t step = 0;     ///< At which the evidence was seen. 0 if there is no such step.

    using Fields =
        FieldList<Field<1, &Finding::code>, Field<2, &Finding::why>, Field<3, &Finding::fix>,
                  Field<4, &Finding::nodes>, Field<5, &Finding::line>, Field<6, &Finding::evidence>,
                  Field<7, &Finding::path>, Field<8, &Finding::step>>;
};

} // namespace flowstep
