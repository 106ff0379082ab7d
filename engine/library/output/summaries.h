#pragma once

#include "engine/graph/builder.h"

namespace flowstep::library {

struct SummaryLabel {
    std::string name; ///< Characters that no op name may have become underscores.
    Name family;      ///< Goes before the name, to group summaries in TensorBoard.
    std::optional<Strings> collections; ///< By default, that of the summaries.
};

/// `type` is that of a summary op, whose inputs are a tag and then `values`.
Output summary(Builder& b, const std::string& type, const SummaryLabel& label,
               const Operands& values, const Attrs& attrs = {});

} // namespace flowstep::library
