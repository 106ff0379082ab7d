#pragma once

#include "engine/runtime/run.h"
#include "engine/runtime/session_datasets.h"

#include <map>
#include <unordered_map>
#include <unordered_set>

namespace flowstep {

class LiveQueue;
class Runtime;

struct RunRequest : RunSignature {
    std::vector<Tensor> values; ///< One per feed.
    std::optional<Microseconds> timeout;
    std::shared_ptr<Profiler> tracer; ///< Of this run alone.
};

/// The state that one graph has between runs: its variables, queues and random streams.
class Session {
public:
    Session(Runtime& runtime, SessionId id, const Graph& graph)
        : m_runtime(runtime), m_id(id), m_graph(graph) {}
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    Runtime& runtime() const { return m_runtime; }
    SessionId id() const { return m_id; }
    const Graph& graph() const { return m_graph; }
    bool isClosed() const { return m_isClosed; }

    /// Runs on the calling thread of the program, and gives the fetched values. A failed run throws
    /// RunError, and a request that is refused throws Error.
    std::vector<Tensor> run(const RunRequest& request);
    /// Starts a run on a thread, and returns at once.
    void begin(LogicalThread& thread, const RunRequest& request);
    /// The same for a function. With no thread, the caller must fire its ops.
    std::shared_ptr<Run> beginFunction(const FunctionCall& call, LogicalThread* thread);
    /// Cancels the runs in progress, and frees the state.
    void close(bool isOnPurpose = true);
    /// Frees the state of a session that the program can no longer reach.
    void abandon();
    void forgetState();
    /// Whether the state is gone, or belongs to threads that will not go on.
    bool isSpent() const;

    std::shared_ptr<const Plan> planFor(const RunSignature& signature);
    std::shared_ptr<Resource>& resourceOf(const Node& node);
    Philox& randomStreamOf(const Node& node);
    DatasetServices& datasets() { return m_datasets; }
    std::shared_ptr<Resource> openQueue(const Node& handle);
    /// Null if no run has used it yet.
    const LiveQueue* findQueue(const Node& handle);
    /// It has no value if the variable has none.
    Tensor valueOf(const Node& variable);
    std::vector<Tensor> variableValues() const;
    /// The value of that id, if a variable or a queue holds it now.
    Tensor findHeld(ValueId id) const;
    /// Gives a variable a value, with no op.
    void setVariable(const Node& variable, const Tensor& value);
    void noteWrite(VariableCell& variable, const Node& writer);

    /// For the runs that give none themselves.
    std::optional<Microseconds> defaultTimeout;

private:
    void check(const RunSignature& signature) const;

    Runtime& m_runtime;
    SessionId m_id;
    const Graph& m_graph;
    SessionDatasets m_datasets{*this};
    bool m_isClosed = false;
    bool m_hasForgotten = false;
    int m_rewirings = 0;
    std::map<std::vector<int>, std::shared_ptr<const Plan>> m_plans;
    std::vector<int> m_planKey;
    /// By container and shared name, or else by a node's name after a colon.
    std::unordered_map<std::string, std::shared_ptr<Resource>> m_resources;
    std::vector<std::shared_ptr<Resource>*> m_resourcesByNode;
    std::unordered_map<int, Philox> m_randomStreams;
    std::unordered_set<int> m_openedQueues;
};

} // namespace flowstep
