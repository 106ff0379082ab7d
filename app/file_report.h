// A graph file as the window hears of it, for the commands that ask what its model is.
#pragma once

#include "engine/formats/graph_file.h"
#include "engine/recording/moment.h"

namespace flowstep {

/// `graph` has been loaded from the file.
event::GraphOpened openedEventOf(const Graph& graph, const formats::GraphFile& file,
                                 Strings faults);
/// What a recording of the file would show before its first step.
Moment momentOfFile(const Graph& graph, const formats::GraphFile& file);

} // namespace flowstep
