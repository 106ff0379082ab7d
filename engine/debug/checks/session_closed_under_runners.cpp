#include "engine/debug/checks/check_list.h"
#include "engine/protocol/catalogue.h"
#include "engine/runtime/live_queue.h"
#include "engine/runtime/node_ref.h"

#include <algorithm>

namespace flowstep::checks {
namespace {

/// Whether the thread is one of the session's runners, and nobody has asked it to stop.
bool isActiveRunner(const LogicalThread& thread, Session& session) {
    return thread.kind == ThreadKind::Runner && !thread.hasEnded() &&
           thread.session == session.id() &&
           (thread.coordinator == noId ||
            !session.runtime().coordinator(thread.coordinator).isStopRequested());
}

/// Finds a session that the program closes while queue runners still use it.
class SessionClosedUnderRunnersCheck final : public Check {
public:
    Findings sessionCloses(Session& session, bool isOnPurpose) override {
        if (!isOnPurpose)
            return {};
        Findings findings;
        Scheduler& scheduler = session.runtime().scheduler();
        for (const LogicalThread& thread : scheduler.threads()) {
            if (!isActiveRunner(thread, session))
                continue;
            const Node& op = session.graph().node(thread.op.node);
            const auto owner =
                std::ranges::find_if(session.graph().runners(), [&](const auto& runner) {
                    return std::ranges::count(runner->enqueueOps, &op) > 0;
                });
            const Node* handle = owner != session.graph().runners().end() ? (*owner)->queue : &op;
            // The threads of a closed queue are about to end by themselves.
            if (const LiveQueue* queue = session.findQueue(*handle);
                queue == nullptr || !queue->isClosed())
                findings.push_back(
                    {.code = "session_closed_under_runners",
                     .why = makeMessage("check.session_closed_under_runners", handle->name),
                     .fix = makeMessage("fix.session_closed_under_runners"),
                     .nodes = {refOf(*handle), refOf(op)},
                     .line = scheduler.caller().line});
        }
        return findings;
    }
};

} // namespace

std::unique_ptr<Check> sessionClosedUnderRunnersCheck() {
    return std::make_unique<SessionClosedUnderRunnersCheck>();
}

} // namespace flowstep::checks
