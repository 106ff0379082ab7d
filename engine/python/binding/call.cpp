#include "engine/python/binding/call.h"

#include "engine/python/host/host.h"

namespace flowstep::python {

Call::~Call() {
    if (m_openGraphs != nullptr)
        m_openGraphs->pop_back();
}

const ModuleClasses& Call::classes() const {
    return m_host.classes;
}

Builder& Call::builder() {
    if (search::SearchDirector* director = m_host.director()) [[unlikely]]
        director->noteAccess({search::worldKey, true});
    ProgramGraphs& graphs = m_host.graphs;
    if (m_graph == nullptr)
        m_graph = &graphs.defaultGraph();
    if (m_openGraphs == nullptr) {
        m_openGraphs = &graphs.openGraphs();
        m_openGraphs->push_back(m_graph);
    }
    return graphs.builderOf(*m_graph);
}

Scheduler& Call::scheduler() const {
    m_host.signals.handle();
    Scheduler& scheduler = m_host.runtime.scheduler();
    if (const SourceLine line = m_host.tracer.locate(); line.isKnown())
        scheduler.caller().line = line;
    return scheduler;
}

} // namespace flowstep::python
