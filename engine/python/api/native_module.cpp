#include "engine/python/api/native_module.h"

#include "engine/python/binding/api.h"
#include "engine/python/binding/bridge.h"

namespace flowstep::python {

py::object makeNativeModule(Host& host) {
    auto module = py::reinterpret_steal<py::object>(PyModule_New("_flowstep"));
    Api api(host, module);
    for (const auto bind :
         {bindArrays,  bindClient,   bindControlFlow, bindFiles,  bindGradients, bindGraphs,
          bindImages,  bindInputs,   bindLayers,      bindLosses, bindMath,      bindNeuralOps,
          bindNumPy,   bindOps,      bindReports,     bindChecks, bindSearch,    bindSessions,
          bindThreads, bindTraining, bindVariables})
        bind(api);
    api.defTypes(pythonTypes<ArrayParts, DescribedOperand, PyFuncOutcome, SourceFile, PoolSurvey,
                             FrameDescription, InspectedValue, event::ProgramEnded>,
                 pythonTypes<OperationParts, VariableParts>);
    api.defStub();
    return module;
}

} // namespace flowstep::python
