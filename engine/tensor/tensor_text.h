#pragma once

#include "engine/tensor/tensor.h"

#include <absl/functional/function_ref.h>
#include <string>

namespace flowstep {

/// One element as a Python programmer would write it: 7, 1.0, 0.3, True, 'tea'. Reals are rounded
/// to `digits` significant digits, and bytes that are not printable ASCII are escaped.
std::string elementText(const Tensor& tensor, std::int64_t index, int digits = 6);

/// Cut short and escaped, for an error message.
std::string quotedBriefly(std::string_view text);

/// Nested brackets for a tensor of `shape` whose first elements are `head`. Shows at most `limit`
/// of them, then an ellipsis: "[[1, 2], [3, …]]".
std::string tensorText(const Tensor& head, const Shape& shape, std::int64_t limit, int digits = 6);
/// The same, with the text of each element from `textAt`.
std::string tensorText(const Shape& shape, std::int64_t limit,
                       absl::FunctionRef<std::string(std::int64_t)> textAt);

} // namespace flowstep
