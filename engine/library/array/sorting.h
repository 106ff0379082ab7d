#pragma once

#include "engine/graph/builder.h"

namespace flowstep::library {

// `axis` must be a constant.
Output sort(Builder& b, const Operand& x, const Operand& axis, bool descends,
            const Name& name = {});
Output argsort(Builder& b, const Operand& x, const Operand& axis, bool descends,
               const Name& name = {});

/// Where `values` would go along the last axis of `sorted`: before their equals, or after them.
Output searchSorted(Builder& b, const Operand& sorted, const Operand& values, bool goesAfter,
                    DType dtype = DType::Int32, const Name& name = {});

} // namespace flowstep::library
