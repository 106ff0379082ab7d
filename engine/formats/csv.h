#pragma once

#include "engine/graph/attr.h"

namespace flowstep::formats {

/// Cuts one line into fields, as strictly as TensorFlow does. With `wanted` columns, gives only
/// those and reads no further.
Strings splitCsvLine(std::string_view line, char delimiter, bool hasQuotes = true,
                     const Ints& wanted = {});

} // namespace flowstep::formats
