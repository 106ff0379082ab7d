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
class Workspace {
public:
    Workspace(Runtime& runtime, LineTracer& tracer);

    const OpRegistry& registry() const { return m_registry; }
    Graph& createGraph();
    Graph& defaultGraph();
    /// The graphs that the calling thread has made its default, the innermost last.
    std::vector<Graph*>& openGraphs();
    void resetDefaultGraph() { m_globalGraph = nullptr; }
    /// The calling thread's.
    Builder& builderOf(Graph& graph);

private:
    Runtime& m_runtime;
    LineTracer& m_tracer;
    OpRegistry m_registry;
    BuildReporter m_reporter;
    std::deque<Graph> m_graphs;
    Graph* m_globalGraph = nullptr;
    std::map<ThreadId, std::vector<Graph*>> m_openGraphs;
    std::map<std::pair<ThreadId, GraphId>, Builder> m_builders;
};

} // namespace python
} // namespace flowstep
