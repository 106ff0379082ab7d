#pragma once

#include "engine/protocol/program_events.h"

#include <functional>

namespace flowstep {

class Runtime;
class Stepper;

namespace checks {
class Checker;
}

namespace python {

struct Program {
    std::string path; ///< Of a `.py` or `.ipynb` file.
    std::vector<std::string> arguments;
    std::string virtualenv;
    /// An interpreter with a TensorFlow of its own, in which the program then runs.
    std::string python;
    std::string textPath; ///< If given, this UTF-8 file has the text, which is not saved yet.
    /// For a process that `multiprocessing` has spawned: what it runs in place of the program.
    std::string childCode;
};

/// Those who watch a program run. Any may be missing.
struct ProgramObservers {
    Stepper* stepper = nullptr;
    checks::Checker* checker = nullptr;
    /// Is called once Python and the program's first imports are loaded. It may fork.
    std::function<void()> beforeFirstLine;
    /// Is called at the end, before the slow shutdown of Python. It need not return.
    std::function<void(const event::ProgramEnded&)> afterLastLine;
    /// Is told what was typed for `getpass`, before the program gets it.
    std::function<void(const std::string&)> afterPassword;
};

/// Runs a program to its end in an embedded CPython, where `import tensorflow` finds the package in
/// `packageFolder`. Daemon threads stay parked, so a process can do this
/// once, and must then leave by `_exit` without destroying the runtime.
event::ProgramEnded runProgram(const Program& program, const std::string& packageFolder,
                               Runtime& runtime, const ProgramObservers& observers = {});

} // namespace python
} // namespace flowstep
