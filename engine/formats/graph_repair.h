#pragma once

#include "engine/graph/attr.h"

namespace flowstep::proto {
class GraphDef;
}

namespace flowstep::formats {

class Substitutes;

/// Mends a definition so that all of it can be drawn, and gives each fault as a sentence. A
/// duplicate is renamed. A missing input, and the edge that closes a cycle outside a loop, get a
/// node of the type "Missing" as their source. What was mended is ruled out.
Strings repairStructure(proto::GraphDef& definition, Substitutes& substitutes);

} // namespace flowstep::formats
