#pragma once

#include "engine/protocol/field_tags.h"
#include "engine/tensor/tensor.h"

#include <string>

namespace flowstep {

/// What a recording keeps of a tensor: all of a small one, the start of a large one.
struct ValueSummary {
    static constexpr std::int64_t maxElements = 32;
    static constexpr std::size_t maxStringBytes = 80;

    DType dtype = DType::Invalid; ///< Invalid where there is no value: dead, or not initialised.
    Shape shape;
    Tensor head; ///< The first elements, in any shape. Has no value for a handle.
    /// Not 0 if the tensor lives in a variable's buffer. A later write to the buffer of that number
    /// changes this value too.
    std::uint64_t buffer = 0;
    bool hasNonFinite = false; ///< Among all its elements.

    bool hasValue() const { return dtype != DType::Invalid; }

    using Fields = FieldList<Field<1, &ValueSummary::dtype>, Field<2, &ValueSummary::shape>,
                             Field<3, &ValueSummary::head>, Field<4, &ValueSummary::buffer>,
                             Field<5, &ValueSummary::hasNonFinite>>;
};

ValueSummary summarize(const Tensor& tensor);
std::vector<ValueSummary> summarize(std::span<const Tensor> tensors);

/// As `tensorText`; empty where there is no value.
std::string valueText(const ValueSummary& value, std::int64_t limit = 6, int digits = 6);

} // namespace flowstep
