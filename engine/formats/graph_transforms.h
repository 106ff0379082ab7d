#pragma once

#include "engine/graph/attr.h"

#include <map>

// Changes to serialized GraphDefs.
namespace flowstep::formats {

/// Keeps the named nodes and all that they depend on.
std::string extractSubGraph(const std::string& serialized, const Strings& outputs);
/// Turns each named variable into a constant of the given value.
std::string freezeVariables(const std::string& serialized,
                            const std::map<std::string, Tensor>& values);

} // namespace flowstep::formats
