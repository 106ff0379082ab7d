#pragma once

#include "engine/graph/builder.h"

namespace flowstep {

class Scheduler;

namespace python {

class ModuleClasses;
struct Host;

/// One crossing between Python and the engine. Ops go to the graph of its first tensor argument,
/// which is the thread's default graph until the call ends.
class Call {
public:
    explicit Call(Host& host) : m_host(host) {}
    ~Call();
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;

    Host& host() const { return m_host; }
    const ModuleClasses& classes() const;
    void notice(Graph* graph) { m_graph = m_graph != nullptr ? m_graph : graph; }
    /// Ask only after all arguments are converted.
    Builder& builder();
    /// In case the thread waits, this first handles its signals and notes the line that it is on.
    Scheduler& scheduler() const;

private:
    Host& m_host;
    Graph* m_graph = nullptr;
    std::vector<Graph*>* m_openGraphs = nullptr;
};

} // namespace python
} // namespace flowstep
