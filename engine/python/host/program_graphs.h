#pragma once

#include "engine/debug/build_reporter.h"
#include "engine/graph/builder.h"
#include "engine/graph/graph.h"
#include "engine/graph/op_registry.h"

#include <deque>

namespace flowstep {

class Runtime;

namespace python {

class LineTracer;

/// The program's graphs, and what each of its threads has open on them.
class ProgramGraphs {
public:
    ProgramGraphs(Runtime& runtime, LineTracer& tracer);

    const OpRegistry& registry() const { return m_registry; }
    /// Adds the ops of TensorFlow 2. It must come before the first graph.
    void allowLaterOps();
    Graph& createGraph();
    Graph& defaultGraph();
    /// The graphs that the calling thread has made its default, the innermost last.
    std::vector<Graph*>& openGraphs();
    /// The default where a thread has opened none; null until it is needed.
    Graph* globalGraph() const { return m_globalGraph; }
    void resetDefaultGraph() { m_globalGraph = nullptr; }
    /// For when the program can no longer reach the graph.
    void drop(Graph& graph);
    /// The calling thread's.
    Builder& builderOf(Graph& graph);

    bool prefersResourceVariables = false;

private:
    Runtime& m_runtime;
    LineTracer& m_tracer;
    OpRegistry m_registry;
    BuildReporter m_reporter;
    std::deque<Graph> m_graphs;
    Graph* m_globalGraph = nullptr;
    std::deque<Graph*> m_droppedGraphs; ///< Those that are not freed yet, the oldest first.
    std::map<ThreadId, std::vector<Graph*>> m_openGraphs;
    std::map<GraphId, std::map<ThreadId, Builder>> m_builders;
};

} // namespace python
} // namespace flowstep
