#pragma once

#include "engine/debug/search/search_director.h"
#include "engine/python/binding/module_classes.h"
#include "engine/python/host/clock_reader.h"
#include "engine/python/host/frame_debugger.h"
#include "engine/python/host/line_tracer.h"
#include "engine/python/host/program_graphs.h"
#include "engine/python/host/py_func_runner.h"
#include "engine/python/host/python_threads.h"
#include "engine/python/host/signal_relay.h"
#include "engine/python/host/surroundings.h"
#include "engine/python/host/watchdog.h"
#include "engine/python/program.h"
#include "engine/runtime/runtime.h"

namespace flowstep::python {

/// The parts that stand between one Python program and the engine. The GIL guards them all.
struct Host : ProgramObservers {
    Host(Runtime& runtime, const ProgramObservers& observers)
        : ProgramObservers(observers), runtime(runtime), tracer(*this), debugger(*this),
          watchdog(*this), threads(runtime.scheduler(), tracer, watchdog),
          signals(runtime.scheduler(), threads), surroundings(*this), graphs(runtime, tracer),
          pyFuncs(*this), clocks(*this) {}

    /// Null unless the program follows a schedule.
    search::SearchDirector* director() const {
        return dynamic_cast<search::SearchDirector*>(runtime.scheduler().director);
    }

    Runtime& runtime;
    LineTracer tracer;
    FrameDebugger debugger;
    Watchdog watchdog;
    PythonThreads threads;
    SignalRelay signals;
    Surroundings surroundings;
    ProgramGraphs graphs;
    PyFuncRunner pyFuncs;
    ModuleClasses classes;
    /// The functions that make the package's objects, by name, once they have been called.
    std::unordered_map<std::string_view, py::object> bridge;
    /// The objects of the graphs that are a default somewhere, which must live as long as they are.
    std::vector<py::object> defaultGraphs;
    py::object globalGraph;
    ClockReader clocks;
};

} // namespace flowstep::python
