#pragma once

#include "engine/sketch/assembly.h"
#include "engine/sketch/hand_run.h"

namespace flowstep::formats {
class GraphFile;
}

// A sketch is saved as a text MetaGraphDef. docs/building.md has the format.
namespace flowstep::sketch {

inline constexpr std::int64_t mostSketchBytes = 256 << 20;

struct SketchFile {
    Sketch sketch;
    HandRuns runs;
    /// The blocks were made from the file's graph, as another program wrote or changed that.
    bool isTraced = false;
    /// Those that the file has no place for.
    BlockIds unplaced;
};

std::string sketchText(const Assembly& assembly, const HandRuns& runs);
/// Whether the bytes of a file are such a text.
bool isSketchText(std::string_view bytes);
/// Fails with an Error that names the cause.
SketchFile parseSketch(std::string_view text, const std::string& source, const Kinds& kinds);
/// Takes any graph file.
SketchFile readSketch(const std::string& path, const Kinds& kinds);

/// The blocks alone, for the clipboard.
std::string blocksText(const Sketch& sketch);
Sketch parseBlocks(const std::string& text, const Kinds& kinds);

} // namespace flowstep::sketch
