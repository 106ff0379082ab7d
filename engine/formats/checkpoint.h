#pragma once

#include "engine/formats/tensor_slice.h"
#include "engine/graph/attr.h"

// V2 checkpoints: PREFIX.index tells where in PREFIX.data-* each named tensor lies.
namespace flowstep::formats {

/// Wherever it is interrupted, the prefix holds the whole old checkpoint or the whole new one.
/// Makes its folder, but none above that, and clears it of what a killed save left.
void writeCheckpoint(const std::string& prefix, const std::vector<NamedSlice>& slices);
std::string dataPath(const std::string& prefix, int shard, int shardCount);
bool checkpointExists(const std::string& prefix);
void removeCheckpoint(const std::string& prefix);

} // namespace flowstep::formats
