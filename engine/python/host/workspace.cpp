#include "engine/python/host/workspace.h"

#include "engine/ops/standard_ops.h"
#include "engine/python/host/line_tracer.h"
#include "engine/runtime/runtime.h"

namespace flowstep::python {

Workspace::Workspace(Runtime& runtime, LineTracer& tracer)
    : m_runtime(runtime), m_tracer(tracer), m_registry(standardOps()),
      m_reporter(runtime.journal()) {}

Graph& Workspace::createGraph() {
    Graph& graph = m_graphs.emplace_back(m_registry, static_cast<int>(m_graphs.size()));
    m_runtime.graphs.push_back(&graph);
    graph.locate = [this] { return m_tracer.locate(); };
    if (m_runtime.journal().isOn())
        graph.observer = &m_reporter;
    return graph;
}

Graph& Workspace::defaultGraph() {
    if (const std::vector<Graph*>& open = openGraphs(); !open.empty())
        return *open.back();
    if (m_globalGraph == nullptr)
        m_globalGraph = &createGraph();
    return *m_globalGraph;
}

std::vector<Graph*>& Workspace::openGraphs() {
    return m_openGraphs[m_runtime.scheduler().caller().id()];
}

Builder& Workspace::builderOf(Graph& graph) {
    const ThreadId thread = m_runtime.scheduler().caller().id();
    return m_builders.try_emplace({thread, graph.id()}, graph).first->second;
}

} // namespace flowstep::python
