#pragma once

#include "engine/graph/node.h"

namespace flowstep {

/// A tensor that starts with `listed`, and repeats the last of those to its end. With none it is
/// zeros. Files spell constants so.
Tensor repeatedTo(const Tensor& listed, const Shape& shape);

/// The op of a huge constant of that kind. Its attribute "listed" takes the place of "value", so
/// that it costs no memory until it runs.
const OpType& repeatedConstantOp();

} // namespace flowstep
