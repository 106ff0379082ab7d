#pragma once

#include "engine/graph/attr.h"

// What a path that the user gives stands for.
namespace flowstep::formats {

/// Whether the path is that of a Python program or a notebook, and so of no graph.
bool isProgramFile(const std::string& path);

/// The prefix of the checkpoint that a path stands for: the prefix itself, one of its files, or a
/// folder. Nothing if there is none.
std::string checkpointAt(const std::string& path);
/// The prefix of the one that lies with that file, or nothing. One that is damaged or lacks a file
/// counts too, so that restoring fails, and no run takes the initial values in its place.
std::string checkpointBeside(const std::string& graphFile, bool isSavedModel);

/// The files that may hold its graph, the likeliest first. None for a checkpoint without one.
Strings graphFilesAt(const std::string& path);

} // namespace flowstep::formats
