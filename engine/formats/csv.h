#pragma once

#include "engine/graph/attr.h"

namespace flowstep::formats {

/// Cuts one line into fields, as strictly as TensorFlow does. With `wanted` columns, gives only
/// those and reads no further.
Strings splitCsvLine(std::string_view line, char delimiter, bool hasQuotes = true,
                     const Ints& wanted = {});

/// A matrix with a row for each line that is not blank. In a table of numbers, a first line that
/// has none is a header. Fields are parted by commas, tabs or semicolons.
Tensor readCsv(const std::string& path, DType dtype);

} // namespace flowstep::formats
