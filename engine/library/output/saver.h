#pragma once

#include "engine/graph/builder.h"

#include <map>

namespace flowstep::library {

struct SaverOptions {
    Name name;
    std::string filename = "model"; ///< The path that the ops use unless another is fed.
    bool reshapes = false;
    /// Writes a part for each device, of which there is one, and then merges the parts.
    bool isSharded = false;
};

struct SaverOps {
    Output filename;
    Output save;
    const Node* restore = nullptr;
};

/// Builds the ops that write variables to a checkpoint under the given names, and read them back.
/// Each is the output of a reference variable, or a read of a resource variable.
SaverOps buildSaver(Builder& b, const std::map<std::string, Output>& variables,
                    const SaverOptions& options);

} // namespace flowstep::library
