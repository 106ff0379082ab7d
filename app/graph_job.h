#pragma once

#include "app/commands.h"
#include "engine/debug/hang_watcher.h"
#include "engine/formats/graph_file.h"
#include "engine/graph/graph.h"
#include "engine/graph/op_registry.h"
#include "engine/runtime/runtime.h"

namespace flowstep {

/// A graph file with a session and one run, as the command line asks for them.
class GraphJob {
public:
    /// Loads the file and restores its variables, but runs no op. What it throws is bad usage.
    /// With `completes`, it fetches the model's outputs unless told otherwise, and feeds zeros to
    /// the inputs that are not given.
    GraphJob(GraphRunOptions options, bool completes);

    Runtime& runtime() { return m_runtime; }
    /// What is fetched, in the order given. An op with no output has a null tensor.
    const Outputs& fetches() const { return m_fetches; }
    /// The files that the user has named.
    Strings inputs() const;

    /// Runs the initializers, and starts the runners if that is wanted.
    void start();
    std::vector<Tensor> run() { return m_session.run(m_request); }

private:
    void takeFeedsAndFetches(const formats::GraphFile& file);
    void complete(const formats::GraphFile& file);
    void prepareState(const formats::GraphFile& file);
    void requireNoWrites() const;

    GraphRunOptions m_options;
    OpRegistry m_registry;
    Graph m_graph;
    Runtime m_runtime;
    HangWatcher m_watcher;
    Session& m_session;
    Philox m_random;
    RunRequest m_request;
    Outputs m_fetches;
    Nodes m_initializers;
};

} // namespace flowstep
