#pragma once

#include "engine/graph/builder.h"

#include <functional>

namespace flowstep::library {

struct SaverOptions {
    Name name;
    std::string filename = "model"; ///< The path that the ops use unless another is fed.
    bool reshapes = false;
    /// Writes a part for each device, of which there is one, and then merges the parts.
    bool isSharded = false;
};

struct SavedVariable {
    std::string key;
    /// As "4 2 0,2:0,2" for a part of a partitioned variable, and else empty.
    std::string slice;
    /// The output of a reference variable, or a read of a resource variable.
    Output value;
    /// For any other value: builds the ops that take it back from a checkpoint.
    std::function<Nodes(Output)> restore;
};

struct SaverOps {
    Output filename;
    Output save;
    const Node* restore = nullptr;
};

/// Builds the ops that write variables to a checkpoint, and read them back.
SaverOps buildSaver(Builder& b, const std::vector<SavedVariable>& variables,
                    const SaverOptions& options);

} // namespace flowstep::library
