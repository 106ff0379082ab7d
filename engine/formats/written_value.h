#pragma once

#include "engine/graph/node.h"
#include "engine/tensor/philox.h"

namespace flowstep::formats {

/// The value that the user wrote for a tensor of that dtype and static shape: numbers or quoted
/// strings in nested brackets, "zeros" or "random" with an optional shape such as [2, 3], or the
/// path of a `.npy` or CSV file. Fails with InvalidArgument, naming the cause.
Tensor writtenValue(const std::string& text, DType dtype, const PartialShape& shape,
                    Philox& random);

/// The same for a feed, whose name an error then gives. It may also be a picture: see `imageFeed`.
Tensor feedValue(const std::string& text, Output tensor, Philox& random);

} // namespace flowstep::formats
