#pragma once

#include "engine/debug/search/move.h"

namespace flowstep::search {

/// What the statements that one thread is in have touched. A statement that another thread
/// interrupts, or that calls a function, may touch all that again when it goes on.
class CallAccesses {
public:
    /// The call `frame` has reached a line of that statement.
    void reach(const void* frame, SourceLine statement);
    /// Tells whether that was the innermost call.
    bool leave(const void* frame);
    void add(const Access& access);
    /// The code around the thread's calls is known, and what it touches will be added.
    void forgetOutermost() { m_calls.front().accesses.clear(); }
    /// Those of the innermost call.
    const Footprint& current() const { return m_calls.back().accesses; }

private:
    struct Call {
        const void* frame = nullptr;
        SourceLine statement;
        Footprint accesses;
    };

    /// The first stands for all code that is not traced.
    std::vector<Call> m_calls{{.accesses = {{worldKey, true}}}};
};

} // namespace flowstep::search
