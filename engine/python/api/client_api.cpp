#include "engine/debug/stepper.h"
#include "engine/formats/graph_loader.h"
#include "engine/python/api/native_module.h"
#include "engine/python/binding/api.h"
#include "engine/python/host/host.h"

namespace flowstep::python {
namespace {

/// The lines of a program in the user's own Python are not traced. Its client tells of them.
void reachClientLine(Host& host, Scheduler& scheduler, SourceLine line) {
    scheduler.endLineStep();
    LogicalThread& thread = scheduler.caller();
    if (host.stepper != nullptr && !scheduler.isInStep())
        host.stepper->reachLine(thread.id(), line, thread.depth);
    thread.line = line;
}

} // namespace

void bindClient(Api& api) {
    api.def("reach_line", reachClientLine);
    api.def("extend_graph", [](Scheduler& scheduler, Graph& graph, const std::string& more) {
        const SourceLine caller = scheduler.caller().line;
        formats::extendGraph(graph, more, [&](SourceLine line) {
            scheduler.endLineStep();
            scheduler.caller().line = line;
        });
        scheduler.endLineStep();
        scheduler.caller().line = caller;
    });
}

} // namespace flowstep::python
