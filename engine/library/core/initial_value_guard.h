#pragma once

#include "engine/graph/builder.h"

namespace flowstep::library {

/// Initializers run in no order, so an initial value that reads another variable could find it
/// unset. Gives a copy of the ops between the two, named "OP_suffix", that reads the other's
/// `initializedValue` instead; or `value` itself if it reads no variable.
Output guardInitialValue(Builder& b, Output value, const std::string& suffix);

} // namespace flowstep::library
