#pragma once

#include "engine/graph/attr.h"

// The text file, usually named "checkpoint", that lists the checkpoints of a folder.
namespace flowstep::formats {

struct CheckpointState {
    std::string latest;
    Strings all; ///< Oldest first.
};

/// The paths lead there from the working folder. Nothing if the file is missing.
std::optional<CheckpointState> readCheckpointState(const std::string& folder,
                                                   const std::string& fileName = "checkpoint");
/// Relative paths, and with `makesRelative` all, are written as seen from the folder.
void writeCheckpointState(const std::string& folder, const CheckpointState& state,
                          const std::string& fileName = "checkpoint", bool makesRelative = false);

} // namespace flowstep::formats
