#include "engine/python/program.h"

#include "engine/debug/checks/checker.h"
#include "engine/debug/stepper.h"
#include "engine/platform/installation.h"
#include "engine/python/api/native_module.h"
#include "engine/python/binding/bridge.h"
#include "engine/python/host/host.h"

namespace flowstep::python {
namespace {

void startInterpreter(std::uint64_t seed) {
    PyConfig config;
    PyConfig_InitPythonConfig(&config);
    config.parse_argv = 0;
    config.site_import = 0; // It may import threading, which must first be put under the scheduler.
    config.use_hash_seed = 1;
    config.hash_seed = seed;
    PyConfig_SetBytesString(&config, &config.program_name, pythonExecutable().c_str());
    const PyStatus status = Py_InitializeFromConfig(&config);
    PyConfig_Clear(&config);
    if (PyStatus_Exception(status) != 0)
        fail(ErrorCode::Internal, "Python could not start: {}", status.err_msg);
}

py::object osText(const std::string& bytes) {
    return py::reinterpret_steal<py::object>(PyUnicode_DecodeFSDefault(bytes.c_str()));
}

event::ProgramEnded launch(const Program& program, const std::string& packageFolder, Host& host) {
    const py::module_ sys = py::module_::import("sys");
    sys.attr("modules")["_flowstep"] = makeNativeModule(host);
    sys.attr("path").attr("insert")(0, osText(packageFolder));
    py::list words;
    words.append(osText(program.path));
    for (const std::string& argument : program.arguments)
        words.append(osText(argument));
    const py::object main = py::module_::import("flowstep_host.launch").attr("main");
    const py::object ending =
        main(words, osText(program.textPath), osText(program.virtualenv), osText(program.python),
             host.runtime.seed(), osText(program.childCode));
    Call call(host);
    return fromPython<event::ProgramEnded>(call, ending);
}

} // namespace

event::ProgramEnded runProgram(const Program& program, const std::string& packageFolder,
                               Runtime& runtime, const ProgramObservers& observers) {
    Stepper* stepper = observers.stepper;
    startInterpreter(runtime.seed());
    // Never destroyed: parked threads point into it, and its Python objects outlive Python.
    Host& host = *new Host(runtime, observers);
    if (!program.python.empty())
        host.graphs.allowLaterOps();
    if (stepper != nullptr) {
        stepper->frames = &host.debugger;
        host.watchdog.start();
    }
    event::ProgramEnded end;
    try {
        end = launch(program, packageFolder, host);
    } catch (const py::error_already_set& error) {
        fail(ErrorCode::Internal, "Flowstep's Python package failed: {}", error.what());
    }
    if (observers.checker != nullptr)
        observers.checker->noteEnd(end.exitStatus == 0);
    if (host.afterLastLine)
        host.afterLastLine(end);
    host.watchdog.stop();
    host.threads.endOtherThreads();
    host.tracer.stop();
    if (stepper != nullptr)
        stepper->frames = nullptr;
    runtime.keepsAbandonedSessions = true;
    // It closes the files that the program left open, and says why if a standard stream fails.
    if (Py_FinalizeEx() != 0 && end.exitStatus == 0)
        end.exitStatus = 1;
    runtime.functions = nullptr;
    runtime.scheduler().host = nullptr;
    runtime.scheduler().outside = nullptr;
    return end;
}

} // namespace flowstep::python
