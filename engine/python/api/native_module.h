#pragma once

#include <pybind11/pytypes.h>

// The module `_flowstep`, through which the Python package reaches the engine.
namespace flowstep::python {

class Api;
struct Host;

pybind11::object makeNativeModule(Host& host);

void bindArrays(Api& api);
void bindClient(Api& api);
void bindControlFlow(Api& api);
void bindFiles(Api& api);
void bindGradients(Api& api);
void bindGraphs(Api& api);
void bindImages(Api& api);
void bindInputs(Api& api);
void bindLayers(Api& api);
void bindLosses(Api& api);
void bindMath(Api& api);
void bindNeuralOps(Api& api);
void bindNumPy(Api& api);
void bindOps(Api& api);
void bindReports(Api& api);
void bindChecks(Api& api);
void bindSearch(Api& api);
void bindSessions(Api& api);
void bindThreads(Api& api);
void bindTraining(Api& api);
void bindVariables(Api& api);

} // namespace flowstep::python
