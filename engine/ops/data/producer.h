#pragma once

#include "engine/ops/data/dataset.h"

namespace flowstep::data {

/// Has a thread of its own pull from the input, so that the ops of functions are steps and can
/// wait. From the first pull on, it keeps up to `ahead` elements ready, in the buffer of `stage`.
/// With no stage, it works only while somebody waits.
Cursor produced(Cursor input, IteratorState& iterator, const Node* stage = nullptr,
                std::int64_t ahead = 0);

} // namespace flowstep::data
