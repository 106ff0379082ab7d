#pragma once

#include "engine/graph/attr.h"

// Tensors as people type them.
namespace flowstep::formats {

/// As Python or NumPy prints it: 3, [1.5, 2], [[1 2] [3 4]], True, ['tea', "milk"].
Tensor parseLiteral(std::string_view text, DType dtype);

/// Reals may be rounded. Fails on any other value that the dtype cannot hold.
Tensor castWithoutLoss(const Tensor& values, DType dtype);

/// A vector with one element for each word. Fails on a word that is no value of that dtype.
Tensor parseElements(const Strings& words, DType dtype);

} // namespace flowstep::formats
