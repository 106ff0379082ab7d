#pragma once

#include "ui/control/workspace.h"

// Questions about the selection, each answered by a focus for the lens.
namespace flowstep {

// These two also follow the items through queues.
Focus traceUpstream(const Workspace& workspace);
Focus traceDownstream(const Workspace& workspace);

/// What a fetch of the selection would run, or with none, the chosen fetches.
Focus whatWouldRun(const Workspace& workspace);
/// The chain from a fetch to the selected node: of the run in view, or else of the chosen ones.
Focus whyItRuns(const Workspace& workspace);

} // namespace flowstep
