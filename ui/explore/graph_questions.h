#pragma once

#include "ui/workspace/workspace.h"

// Questions about the selection, each answered by a highlight.
namespace flowstep {

// These two also follow the items through queues.
Highlight traceUpstream(const Workspace& workspace);
Highlight traceDownstream(const Workspace& workspace);

/// What a fetch of the selection would run, or with none, the chosen fetches.
Highlight whatWouldRun(const Workspace& workspace);
/// The chain from a fetch to the selected node: of the run in view, or else of the chosen ones.
Highlight whyItRuns(const Workspace& workspace);

} // namespace flowstep
