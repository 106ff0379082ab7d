#pragma once

#include "engine/graph/session_services.h"
#include "engine/protocol/run_events.h"
#include "engine/runtime/dataflow.h"

#include <memory>

namespace flowstep {

class LiveQueue;
class Run;

struct StoredItem {
    ItemId id = noId;
    QueueItem components;
    std::int64_t bytes = 0; ///< As the store has counted them.
};

/// An op that may have to wait: for a queue, for a function of the program, or for a dataset.
struct Wait {
    Run* run = nullptr; ///< Null once the run has given up.
    Dataflow::Task task;
    event::Actor actor;
    bool isBlocked = false; ///< It could not be served at once.
    bool isOver = false;
    std::optional<Error> error;

    LiveQueue* queue = nullptr;
    event::WaiterKind kind = event::WaiterKind::Dequeue;
    std::vector<QueueItem> items; ///< To be put in, or those delivered.
    std::vector<StoredItem> held; ///< By a dequeue that needs more.
    std::int64_t wanted = 0;
    std::int64_t moved = 0;
    Taking taking = Taking::Exactly;
    std::vector<QueueItem>* inbox = nullptr; ///< If set, a dequeue delivers there.

    std::vector<Tensor> tensors;        ///< The arguments of a function, and then its results.
    std::int64_t nanosecondsOfWork = 0; ///< How long that function took.

    bool isForData = false;

    /// Makes the op ready again if it was blocked.
    void end(std::optional<Error> failure = {});
};

/// Runs the functions that `py_func` ops name. Both forms report a failure as an Error.
class ProgramFunctions {
public:
    virtual ~ProgramFunctions() = default;

    /// Calls it on a thread of its own, and then ends the wait.
    virtual void callLater(const std::string& token, std::shared_ptr<Wait> wait) = 0;
    virtual std::vector<Tensor> callNow(const std::string& token,
                                        std::vector<Tensor> arguments) = 0;
};

} // namespace flowstep
