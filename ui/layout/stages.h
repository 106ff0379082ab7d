// The chain of a dataset, from its source to the op that takes its elements.
#pragma once

#include "engine/recording/op_kinds.h"

namespace flowstep {

bool isIterator(const event::NodeAdded& node);
/// Whether elements pass between the two.
bool linksStages(const event::NodeAdded& source, const event::NodeAdded& consumer);
/// What the program calls it, such as "from_tensor_slices". Empty for any other op.
std::string_view methodOf(const event::NodeAdded& stage);

} // namespace flowstep
