#pragma once

#include "engine/graph/attr.h"

// The text file, usually named "checkpoint", that lists the checkpoints of a folder.
namespace flowstep::formats {

struct CheckpointState {
    std::string latest;
    Strings all;  ///< Oldest first.
    Floats times; ///< When each of `all` was saved, if the file tells.
    double lastPreservedTime = 0;
};

/// The paths lead there from the working folder. Nothing if the file is missing.
std::optional<CheckpointState> readCheckpointState(const std::string& folder,
                                                   const std::string& fileName = "checkpoint");

} // namespace flowstep::formats
