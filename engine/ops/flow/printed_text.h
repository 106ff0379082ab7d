#pragma once

#include "engine/tensor/tensor.h"

// Tensors as a program sees them printed by ops.
namespace flowstep {

/// On one line, as Print and Assert have it: "[1 2][3...]...". A negative `limit` shows all.
std::string firstElementsText(const Tensor& tensor, std::int64_t limit);
/// A row to a line, as `tf.print` has it, with `edge` items at each end of every axis.
std::string edgeElementsText(const Tensor& tensor, std::int64_t edge);

} // namespace flowstep
