#pragma once

#include <cxxabi.h>
#include <unistd.h>

namespace flowstep::python {

/// While Python shuts down, it unwinds the stack of any other thread that asks for the GIL. That
/// would release Python's objects without the GIL, so the thread waits here for the exit instead.
void haltIfPythonEnds(const auto& act) {
    try {
        act();
    } catch (const abi::__forced_unwind&) {
        while (true)
            pause();
    }
}

} // namespace flowstep::python
