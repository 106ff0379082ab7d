#pragma once

#include "engine/protocol/program_events.h"

namespace flowstep {

class Runtime;
class Stepper;

namespace python {

struct Program {
    std::string path; ///< Of a `.py` or `.ipynb` file.
    std::vector<std::string> arguments;
    std::string virtualenv;
};

/// Runs a program to its end in an embedded CPython, where `import tensorflow` finds the package in
/// `packageFolder`. `stepper` may be null. Daemon threads stay parked, so a process can do this
/// once, and must then leave by `_exit` without destroying the runtime.
event::ProgramEnded runProgram(const Program& program, const std::string& packageFolder,
                               Runtime& runtime, Stepper* stepper);

} // namespace python
} // namespace flowstep
