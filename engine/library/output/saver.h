#pragma once

#include "engine/formats/meta_graph.h"
#include "engine/graph/builder.h"

namespace flowstep::library {

/// Builds the ops that write variables to a checkpoint under the given names, and read them back.
formats::SaverDef buildSaver(Builder& b, const std::map<std::string, const Variable*>& variables,
                             bool reshapes = false, const Name& name = {});

} // namespace flowstep::library
