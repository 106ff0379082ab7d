#pragma once

#include "engine/library/flow/loop.h"

namespace flowstep::library {

/// A loop whose nodes were not built here, but came from a GraphDef.
class ImportedLoop : public Loop {
public:
    using Loop::Loop;

    void adoptEnter(const Node& enter);
    /// For a Merge, a LoopCond, a Switch or an Exit of the loop itself.
    void adopt(const Node& node);
};

/// Gives the nodes of imported loops their contexts, which their gradients need. A loop that has a
/// branch in it is left as it is, with the loops around it.
void adoptImportedLoops(Graph& graph);

} // namespace flowstep::library
