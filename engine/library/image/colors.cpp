#include "engine/library/image/colors.h"

#include "engine/graph/arithmetic.h"
#include "engine/graph/graph.h"
#include "engine/library/array/generators.h"
#include "engine/library/array/joining.h"
#include "engine/library/array/reshaping.h"
#include "engine/library/array/slicing.h"
#include "engine/library/core/grouping.h"
#include "engine/library/flow/assertions.h"
#include "engine/library/image/image_checks.h"
#include "engine/library/math/elementwise.h"
#include "engine/library/math/products.h"
#include "engine/library/math/reductions.h"

#include <cmath>

namespace flowstep::library {
namespace {

/// How many bits of an integer dtype hold the brightness.
int depthOf(DType dtype) {
    return 8 * static_cast<int>(byteWidth(dtype)) - (isUnsigned(dtype) ? 0 : 1);
}

double whiteOf(DType dtype) {
    return std::exp2(depthOf(dtype)) - 1;
}

Output inFloats(Builder& b, Output images) {
    const bool isFine = images.dtype() == DType::Float16 || images.dtype() == DType::Float32;
    return isFine ? images : convertImageDType(b, images, DType::Float32);
}

/// Applies an op that takes the images and one amount.
Output adjust(Builder& b, const Operand& images, std::string_view type, const Operand& amount,
              const Name& opName, bool saturates) {
    const Output original = b.tensor(images, DType::Invalid, "image");
    const Output adjusted = b.op(type, {inFloats(b, original), amount}, {}, opName);
    return convertImageDType(b, adjusted, original.dtype(), saturates);
}

Output withChannels(Builder& b, Output result, const PartialShape& images, std::int64_t channels) {
    if (images.hasRank())
        b.graph().refineShape(result, images.slice(0, images.rank() - 1).concatenated({channels}));
    return result;
}

} // namespace

Output convertImageDType(Builder& b, const Operand& images, DType dtype, bool saturates,
                         const Name& name) {
    const Output given = b.tensor(images, DType::Invalid, "image");
    const DType own = given.dtype();
    if (own == dtype)
        return identity(b, given, name);
    if (!(isInteger(own) || isFloating(own)) || !(isInteger(dtype) || isFloating(dtype)))
        fail(ErrorCode::Type, "An image cannot be converted from {} to {}.", own, dtype);
    const NameScope scope(b, name, "convert_image");
    const auto narrow = saturates ? saturateCast : cast;
    if (isFloating(own) && isFloating(dtype))
        return cast(b, given, dtype, scope.name());
    if (isFloating(dtype))
        return b.op("Mul", {cast(b, given, dtype), 1 / whiteOf(own)}, {}, scope.name());
    if (isFloating(own))
        return narrow(b, b.op("Mul", {given, whiteOf(dtype) + 0.5}), dtype, scope.name());
    const std::int64_t factor = std::int64_t{1} << std::abs(depthOf(own) - depthOf(dtype));
    if (depthOf(own) > depthOf(dtype))
        return narrow(b, legacyDivide(b, given, factor), dtype, scope.name());
    return b.op("Mul", {narrow(b, given, dtype, {}), factor}, {}, scope.name());
}

Output standardizeImages(Builder& b, const Operand& images) {
    const NameScope scope(b, {}, "per_image_standardization");
    const Output checked = checkedImages(b, images);
    const Output count = reduce(b, "Prod", rangeOf(b, shapeOf(b, checked), -3, {}));
    const Output values = cast(b, checked, DType::Float32);
    const Ints axes{-1, -2, -3};
    const Output mean = reduceMean(b, values, axes, true);
    const Output meanSquare = reduceMean(b, b.op("Square", {values}), axes, true);
    const Output variance = b.op("Relu", {sub(b, meanSquare, b.op("Square", {mean}))});
    // The lower bound keeps an image of one colour from being divided by 0.
    const Output spread = b.op(
        "Maximum", {b.op("Sqrt", {variance}), b.op("Rsqrt", {cast(b, count, DType::Float32)})});
    return b.op("RealDiv", {b.op("Sub", {values, mean}), spread}, {}, scope.name());
}

Output rgbToGrayscale(Builder& b, const Operand& images, const Name& name) {
    const NameScope scope(b, name, "rgb_to_grayscale");
    const Output given = b.tensor(images, DType::Invalid, "images");
    const Tensor luminance = Tensor::vector<float>({0.2989F, 0.587F, 0.114F});
    const Output gray =
        tensordot(b, convertImageDType(b, given, DType::Float32), luminance, Ints{-1}, Ints{-1});
    return convertImageDType(b, expandDims(b, gray, -1), given.dtype(), false, scope.name());
}

Output grayscaleToRgb(Builder& b, const Operand& images, const Name& name) {
    const NameScope scope(b, name, "grayscale_to_rgb");
    const Output given = b.tensor(images, DType::Invalid, "images");
    const Output gray = checkedGrayImages(b, given);
    const Output leading = ones(b, expandDims(b, sub(b, rankOf(b, gray), 1), 0), DType::Int32);
    const Output multiples = concat(b, Outputs{leading, expandDims(b, 3, 0)}, 0);
    return withChannels(b, tile(b, gray, multiples, scope.name()), given.shape(), 3);
}

Output adjustBrightness(Builder& b, const Operand& images, const Operand& delta) {
    const NameScope scope(b, {}, "adjust_brightness");
    const Output original = b.tensor(images, DType::Invalid, "image");
    const Output values = inFloats(b, original);
    const Output brighter = b.op("Add", {values, cast(b, delta, values.dtype())}, {}, scope.name());
    return convertImageDType(b, brighter, original.dtype(), true);
}

Output adjustContrast(Builder& b, const Operand& images, const Operand& factor) {
    const NameScope scope(b, {}, "adjust_contrast");
    return adjust(b, b.tensor(images, DType::Invalid, "images"), "AdjustContrastv2", factor,
                  scope.name(), true);
}

Output adjustHue(Builder& b, const Operand& images, const Operand& delta, const Name& name) {
    const NameScope scope(b, name, "adjust_hue");
    return adjust(b, images, "AdjustHue", delta, {}, false);
}

Output adjustSaturation(Builder& b, const Operand& images, const Operand& factor,
                        const Name& name) {
    const NameScope scope(b, name, "adjust_saturation");
    return adjust(b, images, "AdjustSaturation", factor, {}, false);
}

Output adjustGamma(Builder& b, const Operand& images, const Operand& gamma, const Operand& gain) {
    constexpr const char* complaint = "Gamma cannot be negative.";
    const NameScope scope(b, {}, "adjust_gamma");
    if (gamma.literal() != nullptr && gamma.literal()->value.toDouble() < 0)
        fail(ErrorCode::Value, "{}", complaint);
    const Output original = b.tensor(images, DType::Invalid, "image");
    const Output values = inFloats(b, original);
    Operand exponent = gamma;
    if (gamma.literal() == nullptr)
        exponent = withDependencies(
            b, {&assertTrue(b, b.op("GreaterEqual", {gamma, 0}), {complaint})}, gamma);
    const Output curved = b.op("Pow", {values, exponent}, {}, "pow");
    const Output scaled = b.op("Mul", {gain, curved}, {{"T", curved.dtype()}}, "mul");
    return convertImageDType(b, scaled, original.dtype(), true);
}

Output totalVariation(Builder& b, const Operand& images, const Name& name) {
    const NameScope scope(b, name, "total_variation");
    const Output given = b.tensor(images);
    requireKnownRank(given);
    const int first = isBatch(given) ? 1 : 0;
    const auto stepsAlong = [&](int axis) {
        std::vector<Subscript> entries(first + 3);
        entries[axis] = Subscript::range(1, {});
        const Output later = subscript(b, given, entries);
        entries[axis] = Subscript::range({}, -1);
        return sub(b, later, subscript(b, given, entries));
    };
    Outputs terms{stepsAlong(first), stepsAlong(first + 1)};
    for (Output& term : terms)
        term = reduceSum(b, abs(b, term), first == 1 ? Axes(Ints{1, 2, 3}) : Axes());
    return add(b, terms[0], terms[1]);
}

} // namespace flowstep::library
