#pragma once

#include "engine/sketch/assembly.h"

// The problems of a block that show before it is built. The blocks that it uses must be built
// already.
namespace flowstep::sketch {

/// Finds a connected input whose dtype, shape or kind does not suit the block.
std::optional<Message> findMismatch(const Assembly& assembly, BlockId id);
/// Finds an input or a setting that the block still lacks.
std::optional<Message> findMissing(const Assembly& assembly, BlockId id);
/// The dtype that a socket must get, or Invalid if that is open.
DType dtypeWantedAt(const Assembly& assembly, Socket socket);

} // namespace flowstep::sketch
