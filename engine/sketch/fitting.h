#pragma once

#include "engine/sketch/assembly.h"

// What can be said of a block before it is built. The blocks before it must have been.
namespace flowstep::sketch {

/// What is wrong with the inputs that it has so far.
std::optional<Message> misfitOf(const Assembly& assembly, BlockId id);
/// What it still needs.
std::optional<Message> lackOf(const Assembly& assembly, BlockId id);
/// The dtype that a socket must get, or Invalid if that is open.
DType dtypeWantedAt(const Assembly& assembly, Socket socket);

} // namespace flowstep::sketch
