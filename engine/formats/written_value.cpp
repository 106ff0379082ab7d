#include "engine/formats/written_value.h"

#include "engine/formats/image_feed.h"
#include "engine/formats/literal.h"
#include "engine/formats/npy.h"
#include "engine/formats/table.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <filesystem>

namespace flowstep::formats {
namespace {

/// The shape after "zeros" or "random", or else the static one with 1 for each unknown size.
Shape shapeFor(std::string_view given, const PartialShape& known) {
    if (!given.empty())
        return Shape(parseLiteral(given, DType::Int64).toInts());
    Shape shape = known.hasRank() ? Shape(known.dims()) : Shape();
    std::ranges::replace(shape, unknownSize, 1);
    return shape;
}

/// Reals lie between 0 and 1. Whole numbers are 0 or 1, which suits most indices and labels.
Tensor randomValues(DType dtype, const Shape& shape, Philox& random) {
    require(byteWidth(dtype) > 0, "There are no random values of type {}.", dtype);
    Tensor values(DType::Float32, shape);
    for (float& value : values.mutableValues<float>())
        value = isFloating(dtype) || isComplex(dtype) ? (random.nextWord() >> 8) / 0x1p24F
                                                      : random.nextWord() & 1;
    return values.cast(dtype);
}

/// A table has two axes. For any other rank its rows are the first axis.
Tensor fitted(const Tensor& table, const PartialShape& shape) {
    if (!shape.hasRank() || shape.rank() == 2)
        return table;
    if (shape.elementCount() == table.size())
        return table.reshaped(shape.toShape());
    if (shape.rank() == 1)
        return std::min(table.dim(0), table.dim(1)) == 1 ? table.reshaped({table.size()}) : table;
    const bool rowFits = shape.rank() > 2 && shape.from(1).elementCount() == table.dim(1);
    return rowFits ? table.reshaped(Shape{table.dim(0)}.concatenated(shape.from(1).toShape()))
                   : table;
}

Tensor typedValue(std::string words, DType dtype, const PartialShape& shape, Philox& random) {
    absl::StripAsciiWhitespace(&words);
    if (words.starts_with("zeros"))
        return Tensor::zeros(dtype, shapeFor(words.substr(5), shape));
    if (words.starts_with("random"))
        return randomValues(dtype, shapeFor(words.substr(6), shape), random);
    return parseLiteral(words, dtype);
}

} // namespace

Tensor writtenValue(const std::string& text, DType dtype, const PartialShape& shape,
                    Philox& random) {
    require(!isHandle(dtype), "A {} cannot be given a value.", dtype);
    const std::string extension =
        absl::AsciiStrToLower(std::filesystem::path(text).extension().string());
    if (extension == ".csv" || extension == ".tsv")
        return fitted(readTable(text, dtype), shape);
    try {
        // A file that happens to be called "1" or "zeros" must not take the place of that value.
        if (extension != ".npy")
            return typedValue(text, dtype, shape, random);
    } catch (const Error&) {
        if (std::error_code error; !std::filesystem::exists(text, error))
            throw;
    }
    return castWithoutLoss(readNpy(text), dtype);
}

Tensor feedValue(const std::string& text, Output tensor, Philox& random) {
    try {
        if (std::optional<Tensor> picture = imageFeed(text, tensor))
            return *picture;
        return writtenValue(text, tensor.dtype(), tensor.shape(), random);
    } catch (const Error& error) {
        fail(error.code(), "The feed for '{}' cannot be used. {}", tensor.name(), error.what());
    }
}

} // namespace flowstep::formats
