#pragma once

#include "engine/python/host/baton.h"
#include "engine/python/host/callback_pool.h"
#include "engine/python/host/line_tracer.h"
#include "engine/python/host/workspace.h"
#include "engine/python/program.h"
#include "engine/runtime/runtime.h"

namespace flowstep::python {

/// The parts that stand between one Python program and the engine. The GIL guards them all.
struct Host : Followers {
    Host(Runtime& runtime, const Followers& followers)
        : Followers(followers), runtime(runtime), tracer(*this), baton(runtime.scheduler(), tracer),
          workspace(runtime, tracer), callbacks(*this) {}

    Runtime& runtime;
    LineTracer tracer;
    Baton baton;
    Workspace workspace;
    CallbackPool callbacks;
    /// The functions that make the package's objects, by name, once they have been called.
    std::unordered_map<std::string_view, py::object> bridge;
    /// The objects of the graphs that are a default somewhere, which must live as long as they are.
    std::vector<py::object> defaultGraphs;
    py::object globalGraph;
    std::size_t clockReadings = 0;
};

} // namespace flowstep::python
