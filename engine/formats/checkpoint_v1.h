#pragma once

#include "engine/formats/checkpoint_reader.h"
#include "engine/graph/attr.h"

// V1 checkpoints, as TensorFlow 0.x wrote them: one table for each shard, with the values in it.
namespace flowstep::formats {

/// "model" for a shard such as "model-00001-of-00004", and for their pattern.
std::string withoutShardSuffix(std::string path);
/// Empty if there is none. It may be named by its prefix, a shard or their pattern. Fails with
/// NotFound if a shard is missing.
Strings filesOfV1Checkpoint(const std::string& path);

void listV1Entries(const std::string& file, int shard,
                   std::map<std::string, CheckpointReader::Entry>& entries);
Tensor readV1Slice(const std::string& file, const std::string& name, DType dtype,
                   const TensorSlice& slice);

/// Replaces the file whole, or not at all.
void writeV1Checkpoint(const std::string& file, const std::vector<NamedSlice>& slices);

} // namespace flowstep::formats
