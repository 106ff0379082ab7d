#pragma once

#include "engine/protocol/field_tags.h"
#include "engine/tensor/statistics.h"
#include "engine/tensor/tensor.h"

#include <string>

namespace flowstep {

template <>
inline constexpr auto fieldsOf<Statistics> =
    FieldList<Field<1, &Statistics::least>, Field<2, &Statistics::greatest>,
              Field<3, &Statistics::mean>, Field<4, &Statistics::norm>,
              Field<5, &Statistics::zeros>, Field<6, &Statistics::nans>,
              Field<7, &Statistics::infinities>, Field<8, &Statistics::checksum>,
              Field<9, &Statistics::histogram>>{};

/// What an event tells of a tensor: all of a small one, and the start and the statistics of a large
/// one.
struct ValueSummary {
    static constexpr std::int64_t maxElements = 32;
    static constexpr std::size_t maxStringBytes = 80;
    /// A path is known by its end, so it may be longer.
    static constexpr std::size_t maxPathBytes = 400;

    DType dtype = DType::Invalid; ///< Invalid where there is no value: dead, or not initialised.
    Shape shape;
    Tensor head; ///< The first elements, in any shape. Has no value for a handle.
    /// Not 0 if the tensor lives in a variable's buffer. A later write to the buffer of that number
    /// changes this value too.
    std::uint64_t buffer = 0;
    bool hasNonFinite = false; ///< Among all its elements.
    // The rest is for a large tensor, and is missing from a recording of version 1.
    ValueId id = 0; ///< By this the value store gives the whole tensor.
    std::shared_ptr<const Statistics> statistics;
    std::string thumbnail; ///< See thumbnail.h.

    /// Whether a string of a head is only the start of the real one.
    static bool isCut(std::string_view text);

    bool hasValue() const { return dtype != DType::Invalid; }
    /// The tensor, if the summary has all of it. Otherwise that has no value.
    Tensor whole() const;
    /// For an alias of a buffer that has been written since. It keeps its own shape.
    void takeContentOf(const ValueSummary& written);

    using Fields =
        FieldList<Field<1, &ValueSummary::dtype>, Field<2, &ValueSummary::shape>,
                  Field<3, &ValueSummary::head>, Field<4, &ValueSummary::buffer>,
                  Field<5, &ValueSummary::hasNonFinite>, Field<6, &ValueSummary::id>,
                  Field<7, &ValueSummary::statistics>, Field<8, &ValueSummary::thumbnail>>;
};

bool hasLongString(const Tensor& strings);

/// Whether it has more than a summary can hold.
inline bool isLarge(const Tensor& tensor) {
    if (tensor.size() > ValueSummary::maxElements)
        return !isHandle(tensor.dtype());
    return tensor.dtype() == DType::String && hasLongString(tensor);
}

/// Whether it is printable, in ASCII or UTF-8. The last letter may be cut off.
bool isText(std::string_view bytes);
/// Whether it looks like a file's path or a URL.
bool isPath(std::string_view bytes);

ValueSummary summarize(const Tensor& tensor);

} // namespace flowstep
