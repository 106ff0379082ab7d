#pragma once

#include "engine/debug/checks/check.h"
#include "engine/debug/tracing/shape_trace.h"

namespace flowstep::checks {

/// Why an op has failed in a run, whatever the error.
Finding explainFailedOp(const FailedOp& failure, const PythonNames& names);

/// Why an op cannot take the shapes of its inputs. It need not be part of its graph. `runLine` is
/// blamed if only the fed values disagree.
Finding explainShapes(const Node& op, const ShapeTrace& trace, SourceLine runLine,
                      const PythonNames& names);

Finding explainMissingFeed(const Node& placeholder, const RunView& view, const PythonNames& names);

} // namespace flowstep::checks
