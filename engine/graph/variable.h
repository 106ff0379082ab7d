#pragma once

#include "engine/graph/node.h"

namespace flowstep {

/// The nodes that make up a variable. Its value lives in a session.
struct Variable {
    Output handle; ///< Of the VariableV2 or VarHandleOp.
    const Node* initializer = nullptr;
    Output initialValue;
    Output snapshot; ///< The read that was built with it, and that a fetch of the variable runs.
    bool isTrainable = true;
    /// Set on the stand-in that assigning to a resource variable returns: reads wait for this op.
    const Node* readAfter = nullptr;

    bool isResource() const { return handle.dtype() == DType::Resource; }
    const std::string& name() const { return handle.node->name; }
    DType dtype() const { return snapshot.dtype(); }
    const PartialShape& shape() const { return isResource() ? snapshot.shape() : handle.shape(); }
};

/// Under which name a saver keeps a variable. A part of a partitioned one has a slice too.
struct SavedPlace {
    std::string key;
    std::string slice;
};

using Variables = std::vector<const Variable*>;

} // namespace flowstep
