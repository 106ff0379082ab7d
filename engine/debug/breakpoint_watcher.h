#pragma once

#include "engine/debug/program_frames.h"
#include "engine/protocol/breakpoint.h"
#include "engine/recording/state.h"

namespace flowstep {

/// Follows a live run through its events, and counts the hits of breakpoints.
class BreakpointWatcher {
public:
    struct Hit {
        int breakpoint = noId;
        std::int64_t count = 0;
        std::string conditionError;
    };

    /// One that stands where an earlier one stood goes on with its count.
    void setBreakpoints(std::vector<Breakpoint> breakpoints);
    void observe(const Event& event);
    /// For the end of a step: the first breakpoint that it has hit often enough, if any.
    std::optional<Hit> takeHit();
    /// The same for a line that is about to run. A condition that fails is a hit.
    std::optional<Hit> reach(SourceLine line, ProgramFrames& frames);
    /// Whether a dataset's function that uses no queue and writes no variable could hit one.
    bool mayHitInFunction(bool callsPython) const;
    /// Whether the step that has just been observed ends the move.
    bool ends(const Move& move) const;

    StepNumber step() const { return m_state.step; }
    std::int64_t mainRunCount() const { return m_state.mainRunCount; }
    std::uint64_t fingerprint() const { return m_state.fingerprint; }

private:
    struct Watch {
        Breakpoint breakpoint;
        std::int64_t count = 0;
        bool isHit = false;
    };

    std::vector<Watch> m_watches;
    Structure m_structure;
    State m_state;
};

} // namespace flowstep
