#pragma once

#include "engine/sketch/assembly.h"
#include "engine/sketch/hand_run.h"

namespace flowstep::sketch {

/// A program that builds the finished blocks under their own names, and makes the runs. Comments
/// name what is left out. Fails on an op that Flowstep lacks, as its arguments are not known.
std::string pythonProgram(const Assembly& assembly, const HandRuns& runs);

} // namespace flowstep::sketch
