#pragma once

#include "engine/tensor/tensor.h"

namespace flowstep::formats {

/// Reads a `.csv` or `.tsv` file as a matrix. A table of numbers may start with comments, titles
/// and a header. Fails, naming the line, on a cell that is empty or holds no value of that dtype.
Tensor readTable(const std::string& path, DType dtype);

} // namespace flowstep::formats
