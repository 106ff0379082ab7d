#include "engine/python/host/program_graphs.h"

#include "engine/ops/standard_ops.h"
#include "engine/python/host/line_tracer.h"
#include "engine/runtime/runtime.h"

#include <algorithm>

namespace flowstep::python {
namespace {

/// In the window the user may run a graph by hand, also after the program has left it.
constexpr std::size_t graphsKeptForUser = 4;

} // namespace

ProgramGraphs::ProgramGraphs(Runtime& runtime, LineTracer& tracer)
    : m_runtime(runtime), m_tracer(tracer), m_registry(standardOps()),
      m_reporter(runtime.journal()) {}

void ProgramGraphs::allowLaterOps() {
    m_registry = graphFileOps();
}

Graph& ProgramGraphs::createGraph() {
    Graph& graph = m_graphs.emplace_back(m_registry, static_cast<int>(m_graphs.size()));
    m_runtime.graphs.push_back(&graph);
    graph.locate = [this] { return m_tracer.locate(); };
    graph.prefersResourceVariables = [this] { return prefersResourceVariables; };
    if (m_runtime.journal().isOn())
        graph.observer = &m_reporter;
    return graph;
}

Graph& ProgramGraphs::defaultGraph() {
    if (const std::vector<Graph*>& open = openGraphs(); !open.empty())
        return *open.back();
    if (m_globalGraph == nullptr)
        m_globalGraph = &createGraph();
    return *m_globalGraph;
}

void ProgramGraphs::drop(Graph& graph) {
    std::erase(m_droppedGraphs, &graph);
    m_droppedGraphs.push_back(&graph);
    if (m_droppedGraphs.size() <= (m_runtime.journal().isOn() ? graphsKeptForUser : 0))
        return;
    Graph& oldest = *m_droppedGraphs.front();
    m_droppedGraphs.pop_front();
    // The builders stay, since a block that the program has never left may still point to one.
    if (m_runtime.release(oldest))
        for (auto& [thread, builder] : m_builders[oldest.id()])
            builder.extensions = {};
}

std::vector<Graph*>& ProgramGraphs::openGraphs() {
    return m_openGraphs[m_runtime.scheduler().caller().id()];
}

Builder& ProgramGraphs::builderOf(Graph& graph) {
    const ThreadId thread = m_runtime.scheduler().caller().id();
    return m_builders[graph.id()].try_emplace(thread, graph).first->second;
}

} // namespace flowstep::python
