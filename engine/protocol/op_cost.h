#pragma once

#include "engine/protocol/ids.h"

namespace flowstep {

/// What an op has cost in all of its firings.
struct OpCost {
    NodeRef node;
    std::int64_t calls = 0;
    std::int64_t nanoseconds = 0; ///< In its kernel or its Python function, and not in a wait.
    std::int64_t bytes = 0;       ///< Of the tensors that it made in one firing, at the most.

    using Fields = FieldList<Field<1, &OpCost::node>, Field<2, &OpCost::calls>,
                             Field<3, &OpCost::nanoseconds>, Field<4, &OpCost::bytes>>;
};

} // namespace flowstep
