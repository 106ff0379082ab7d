#pragma once

#include "engine/graph/node.h"
#include "engine/tensor/philox.h"

#include <functional>
#include <optional>

namespace flowstep {

class DatasetServices;
class VariableCell;

/// One tensor per component.
using QueueItem = std::vector<Tensor>;

struct QueueSpec {
    QueueLayout layout;
    DTypes dtypes;
    Shapes shapes; ///< Empty if any shape will do.

    bool operator==(const QueueSpec&) const = default;
};

/// The spec that the attributes of a queue's handle op describe.
QueueSpec queueSpecOf(const Node& handle);

/// What a kernel may know of a queue. It is changed through SessionServices.
class QueueResource : public Resource {
public:
    virtual const Node& node() const = 0;
    virtual const QueueSpec& spec() const = 0;
    virtual std::int64_t size() const = 0;
    virtual bool isClosed() const = 0;
    /// Of a queue whose items leave in the order in which they came.
    virtual const QueueItem& itemAt(std::int64_t position) const = 0;

    /// What an accumulator or a barrier keeps besides its items.
    std::shared_ptr<Resource> companion;
};

/// How a dequeue of some number of items goes about it.
enum class Taking : std::uint8_t {
    Exactly,
    UpTo,    ///< A closed queue may give fewer, but at least one.
    AtLeast, ///< It takes all that are there, once that is so many.
    Nothing, ///< It only waits until so many are there.
};

struct Feed {
    Output tensor;
    Tensor value;
};

/// Random streams that those ops draw from, in place of the session's own.
using LentStreams = std::vector<std::pair<const Node*, Philox*>>;

/// What the ops of a function may touch besides their inputs.
enum class FunctionReach : std::uint8_t {
    Nothing,
    Python, ///< The program's own code.
    Shared, ///< What other threads wait for or see: queues, iterators, variables, the console.
};

/// A part of the session's graph that is to be run, such as a dataset's function.
struct FunctionCall {
    Outputs results;
    std::vector<Feed> feeds;
    LentStreams streams;
    FunctionReach reach = FunctionReach::Shared;
};

/// What a session does for the op that is firing.
///
/// Some calls may have to wait. They then return false or nothing, and the kernel must return at
/// once. When the wait is over the kernel is called again, with `isResuming`, and the same call
/// gives the result. A wait that ends in an error fails the op without that second call.
class SessionServices {
public:
    virtual ~SessionServices() = default;

    /// The session's slot for this node's resource, null at first. Nodes with one non-empty
    /// `shared_name` attribute share a slot.
    virtual std::shared_ptr<Resource>& ownResource() = 0;
    /// This node's stream in this session, from its `seed` and `seed2` attributes. If both are 0,
    /// it follows from the seed of the whole program.
    virtual Philox& randomStream() = 0;
    virtual void noteWrite(VariableCell& variable) = 0;
    /// A reader or a dataset that has not given a record yet has tried to take one from that file.
    virtual void noteFirstRead(const std::string& path, bool hasRecord) = 0;
    /// Writes to the program's standard error.
    virtual void print(std::string_view text) = 0;
    virtual void printToOutput(std::string_view text) = 0;

    virtual bool isResuming() const = 0;
    /// Finds or makes the queue of this handle op.
    virtual std::shared_ptr<Resource> openQueue() = 0;
    virtual bool enqueue(QueueResource& queue, std::vector<QueueItem> items) = 0;
    virtual std::optional<std::vector<QueueItem>> dequeue(QueueResource& queue, std::int64_t count,
                                                          Taking taking = Taking::Exactly) = 0;
    /// Dequeues one item into `inbox`. Ops that wait with the same inbox, as the reads of one
    /// reader do, all go on when one is served. On resuming, look there before calling again.
    virtual bool dequeueInto(QueueResource& queue, std::vector<QueueItem>& inbox) = 0;
    virtual bool closeQueue(QueueResource& queue, bool cancelsEnqueues) = 0;
    /// Calls the function that the program registered under `token`, on a thread of its own.
    virtual std::optional<std::vector<Tensor>> callProgram(const std::string& token,
                                                           std::vector<Tensor> arguments) = 0;

    /// Blocks the op until the function that this gives is called.
    virtual std::function<void()> suspend() = 0;

    /// Runs it to its end within this one step, so it cannot wait for a queue.
    virtual std::vector<Tensor> evaluate(const FunctionCall& call) = 0;
    /// They outlive the op.
    virtual DatasetServices& datasets() = 0;
    /// The id of the logical thread that runs the op.
    virtual int thread() const = 0;
};

} // namespace flowstep
