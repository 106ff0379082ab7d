#pragma once

#include "engine/debug/program_frames.h"
#include "engine/python/host/line_tracer.h"

namespace flowstep::python {

/// Shows the window the calls of the user's code, and evaluates in them. The work on Python's
/// objects is done by flowstep_host/inspecting.py.
class FrameDebugger final : public ProgramFrames {
public:
    explicit FrameDebugger(Host& host) : m_host(host) {}

    /// Lets the stepper hold the calling thread, with the calls of a traceback as its stack.
    void reachError(const event::UncaughtError& error, std::vector<LineTracer::Place> places);

    std::vector<event::ThreadStack> describeStacks() override;
    reply::Inspected inspect(const command::Inspect& question) override;
    Verdict test(const std::string& condition) override;
    bool isReachable() const override;
    void evaluate(const Order& order) override;

private:
    const LineTracer::Calls& callsOf(ThreadId thread) const;
    /// The innermost first.
    py::list framesOf(ThreadId thread) const;
    /// Calls a function of `inspecting`. Only with `mayWait` can other threads move meanwhile.
    py::object ask(const char* function, const py::tuple& arguments, bool mayWait = false);

    Host& m_host;
    std::map<ThreadId, LineTracer::Calls> m_failed;
    bool m_isEvaluating = false;
};

} // namespace flowstep::python
