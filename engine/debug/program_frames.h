#pragma once

#include "engine/protocol/command.h"
#include "engine/protocol/reply.h"

namespace flowstep {

/// The calls that the program's threads are in, as a debugger may use them while it holds the
/// program.
class ProgramFrames {
public:
    struct Verdict {
        bool isTrue = false;
        std::string error;
    };

    virtual ~ProgramFrames() = default;

    virtual std::vector<event::ThreadStack> describeStacks() = 0;
    virtual reply::Inspected inspect(const command::Inspect& question) = 0;
    /// In the call that has just come to a line.
    virtual Verdict test(const std::string& condition) = 0;
    /// False while Python is in the midst of a long call.
    virtual bool isReachable() const = 0;
    /// Runs the order's code, and ends a step.
    virtual void evaluate(const Order& order) = 0;
};

} // namespace flowstep
