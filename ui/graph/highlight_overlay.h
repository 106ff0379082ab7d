#pragma once

#include "ui/graph/run_overlay.h"

namespace flowstep {

/// Lays a trace, a comparison, a race, the findings, the breakpoints, the fetches and the feeds
/// over an outline. Lives for one step.
class HighlightOverlay {
    Q_DECLARE_TR_FUNCTIONS(HighlightOverlay)

public:
    HighlightOverlay(const Workspace& workspace, const Outline& outline);

    void apply(int box, BoxState& state) const;
    Flow flowOf(const Link& link, Flow inRun) const;

private:
    struct Flags {
        int added = 0;
        int changed = 0;
        bool hasFinding = false;
        bool wins = false;
        bool loses = false;
        bool isFetched = false;
        bool isFed = false;
        bool isPointedAt = false;
        bool isTraced = false;
        bool hasBreakpoint = false;
    };

    /// A node that is not shown gets flags that nobody reads.
    Flags& flagsOf(NodeId node);

    const Outline& m_outline;
    const Highlight* m_trace = nullptr;
    bool m_allowsStandIns;
    std::vector<Flags> m_flags;
    std::set<std::string> m_brokenScopes;
};

} // namespace flowstep
