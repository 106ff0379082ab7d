#pragma once

#include "engine/python/host/baton.h"
#include "engine/python/host/callback_pool.h"
#include "engine/python/host/line_tracer.h"
#include "engine/python/host/workspace.h"
#include "engine/runtime/runtime.h"

namespace flowstep {

class Stepper;

namespace python {

/// The parts that stand between one Python program and the engine. The GIL guards them all.
struct Host {
    Host(Runtime& runtime, Stepper* stepper)
        : runtime(runtime), stepper(stepper), tracer(*this), baton(runtime.scheduler(), tracer),
          workspace(runtime, tracer), callbacks(*this) {}

    Runtime& runtime;
    Stepper* stepper; ///< Null when nobody steers the program.
    LineTracer tracer;
    Baton baton;
    Workspace workspace;
    CallbackPool callbacks;
    /// The module that makes the package's objects, once `tensorflow` is imported.
    py::object bridge;
};

} // namespace python
} // namespace flowstep
