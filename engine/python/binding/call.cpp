#include "engine/python/binding/call.h"

#include "engine/python/host/host.h"

namespace flowstep::python {

Call::~Call() {
    if (m_openGraphs != nullptr)
        m_openGraphs->pop_back();
}

Builder& Call::builder() {
    Workspace& workspace = m_host.workspace;
    if (m_graph == nullptr)
        m_graph = &workspace.defaultGraph();
    if (m_openGraphs == nullptr) {
        m_openGraphs = &workspace.openGraphs();
        m_openGraphs->push_back(m_graph);
    }
    return workspace.builderOf(*m_graph);
}

Scheduler& Call::scheduler() const {
    Scheduler& scheduler = m_host.runtime.scheduler();
    if (const SourceLine line = m_host.tracer.locate(); line.isKnown())
        scheduler.caller().line = line;
    return scheduler;
}

} // namespace flowstep::python
