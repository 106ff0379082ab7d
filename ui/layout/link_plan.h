#pragma once

#include "ui/layout/outline.h"

namespace flowstep {

/// How a link is to be laid out.
struct LinkPlan {
    int scope = 0;         ///< The innermost box that holds both of its ends.
    bool pointsUp = false; ///< Against the flow, as the edge that closes a cycle must.
    bool isStub = false;   ///< Only counted at its ends, as drawing it would clutter or take long.
};

std::vector<LinkPlan> planLinks(const Outline& outline);

} // namespace flowstep
