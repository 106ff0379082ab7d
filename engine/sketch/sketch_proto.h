#pragma once

#include "engine/formats/proto/sketch.pb.h"
#include "engine/sketch/hand_run.h"
#include "engine/sketch/kinds.h"

namespace flowstep::sketch {

void encodeBlocks(const Sketch& sketch, proto::Sketch& message);
void encodeRuns(const HandRuns& runs, proto::Sketch& message);
/// These fail with InvalidArgument on what no sketch could have.
Sketch decodeBlocks(const proto::Sketch& message, const Kinds& kinds);
HandRuns decodeRuns(const proto::Sketch& message);

} // namespace flowstep::sketch
