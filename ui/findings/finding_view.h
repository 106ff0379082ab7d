#pragma once

#include "ui/workspace/workspace.h"

namespace flowstep {

/// Selects the finding's op, opens the scopes around it, and draws its path on the graph.
void showOnGraph(Workspace& workspace, const Finding& finding);

/// Goes to where its evidence was seen: to the step of its op, if that has fired in the same run.
void goToEvidence(Workspace& workspace, const Finding& finding);

} // namespace flowstep
