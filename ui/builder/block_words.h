#pragma once

#include "engine/sketch/assembly.h"
#include "ui/theme/theme.h"

// What the canvas, the palette and the inspector all say about a block.
namespace flowstep {

/// A plain word for the teaching set, and else the op's type.
QString titleOf(std::string_view type);
/// Its type, with the setting that matters most.
QString summaryOf(const sketch::Block& block, const sketch::Sketch& sketch);
QString typeText(Output output);
QString argumentName(const OpType* kind, int argument);
Tone toneOf(const OpType* kind);

/// Its data inputs, with a free one at the end of each list.
std::vector<sketch::Socket> socketsOf(sketch::BlockId id, const sketch::Block& block,
                                      const OpType* kind);
/// Those that are offered for new edges. For an unfinished block it is a guess.
int outputCountOf(const sketch::Block& block, const sketch::Part& part, const sketch::Kinds& kinds);

} // namespace flowstep
