#include "engine/library/math/initializers.h"

#include "engine/graph/arithmetic.h"
#include "engine/library/array/generators.h"
#include "engine/library/array/reshaping.h"
#include "engine/library/math/random.h"

#include <absl/strings/ascii.h>

#include <cmath>

namespace flowstep::library {
namespace {

/// How much of the fan-out, as against the fan-in, a mode takes.
std::optional<double> shareOfFanOut(const std::string& mode) {
    if (mode == "fan_in")
        return 0;
    if (mode == "fan_out")
        return 1;
    return mode == "fan_avg" ? std::optional(0.5) : std::nullopt;
}

/// The last two axes are a layer's inputs and outputs; any before them are its window.
double fanOf(const Shape& shape, double outShare) {
    if (shape.rank() < 2)
        return std::max<double>(1, shape.elementCount());
    const double window = shape.slice(0, shape.rank() - 2).elementCount();
    const double in = shape[shape.rank() - 2];
    return std::max(1.0, window * (in * (1 - outShare) + shape.back() * outShare));
}

using Draw = Output (*)(Builder&, const Operand&, const Operand&, const Operand&, DType, Seed,
                        const Name&);

Initializer drawing(Draw draw, const Operand& first, const Operand& second, Seed seed) {
    return [=](Builder& b, const Shape& shape, DType dtype) {
        return draw(b, shape, first, second, dtype, seed, {});
    };
}

/// Draws around 0, with a limit or standard deviation of the root of `scale` over the fan.
Initializer scaledByFan(Draw draw, double scale, double outShare, Seed seed) {
    return [=](Builder& b, const Shape& shape, DType dtype) {
        if (!isFloating(dtype))
            fail(ErrorCode::Type, "This initializer draws floating-point values, not {}.", dtype);
        const double width = std::sqrt(scale / fanOf(shape, outShare));
        return draw(b, shape, draw == randomUniform ? -width : 0, width, dtype, seed, {});
    };
}

Tensor paddedTo(const Tensor& given, const Shape& shape) {
    if (given.size() > shape.elementCount())
        fail(ErrorCode::Value, "{} values are too many for shape {}.", given.size(), shape);
    if (given.size() == 0)
        return Tensor::zeros(given.dtype(), shape);
    Tensor value(given.dtype(), shape);
    copyElements(given, 0, value, 0, given.size());
    fillElements(given, given.size() - 1, value, given.size(), value.size() - given.size());
    return value;
}

} // namespace

Initializer zerosInitializer() {
    return [](Builder& b, const Shape& shape, DType dtype) { return zeros(b, shape, dtype); };
}

Initializer onesInitializer() {
    return [](Builder& b, const Shape& shape, DType dtype) { return ones(b, shape, dtype); };
}

Initializer constantInitializer(const Operand& value, bool verifiesShape) {
    if (value.literal() == nullptr)
        fail(ErrorCode::Type,
             "A constant initializer takes a number, a list or an array, and not a tensor.");
    return
        [literal = *value.literal(), verifiesShape](Builder& b, const Shape& shape, DType dtype) {
            const Tensor given = literal.as(dtype);
            if (verifiesShape && given.shape() != shape)
                fail(ErrorCode::Type, "The value has shape {}, not {}.", given.shape(), shape);
            return b.constant(paddedTo(given, shape));
        };
}

Initializer identityInitializer(const Operand& gain) {
    return [=](Builder& b, const Shape& shape, DType dtype) {
        if (shape.rank() != 2)
            fail(ErrorCode::Value, "The identity initializer makes matrices, not shape {}.", shape);
        Output matrix;
        {
            const NameScope scope(b, "eye");
            const Output diagonal = ones(b, Ints{std::min(shape[0], shape[1])}, dtype);
            matrix = shape[0] == shape[1]
                         ? b.op("MatrixDiag", {diagonal})
                         : b.op("MatrixSetDiag", {zeros(b, shape, dtype), diagonal});
        }
        return mul(b, gain.literal() != nullptr ? Operand(gain.literal()->as(dtype)) : gain,
                   matrix);
    };
}

Initializer randomUniformInitializer(const Operand& low, const Operand& high, Seed seed) {
    return drawing(randomUniform, low, high, seed);
}

Initializer randomNormalInitializer(const Operand& mean, const Operand& stddev, Seed seed) {
    return drawing(randomNormal, mean, stddev, seed);
}

Initializer truncatedNormalInitializer(const Operand& mean, const Operand& stddev, Seed seed) {
    return drawing(truncatedNormal, mean, stddev, seed);
}

Initializer orthogonalInitializer(const Operand& gain, Seed seed) {
    return [=](Builder& b, const Shape& shape, DType dtype) {
        if (shape.rank() < 2)
            fail(ErrorCode::Value, "An orthogonal matrix needs two axes, not shape {}.", shape);
        const std::int64_t rows = shape.slice(0, shape.rank() - 1).elementCount();
        const Ints tall{std::max(rows, shape.back()), std::min(rows, shape.back())};
        const Node& qr = b.node("Qr", {randomNormal(b, tall, 0, 1, dtype, seed)});
        // Without the signs of R, some orthogonal matrices would be likelier than others.
        Output q = mul(b, qr.output(0), b.op("Sign", {b.op("DiagPart", {qr.output(1)})}));
        if (rows < shape.back())
            q = matrixTranspose(b, q);
        q = reshape(b, q, shape);
        return mul(b, gain.literal() != nullptr ? Operand(gain.literal()->as(dtype)) : gain, q);
    };
}

Initializer uniformUnitScalingInitializer(double factor, Seed seed) {
    return [=](Builder& b, const Shape& shape, DType dtype) {
        const double inputs = shape.slice(0, std::max(shape.rank() - 1, 0)).elementCount();
        const double limit = std::sqrt(3 / std::max(inputs, 1.0)) * factor;
        return randomUniform(b, shape, -limit, limit, dtype, seed);
    };
}

Initializer varianceScalingInitializer(double scale, const std::string& mode,
                                       const std::string& distribution, Seed seed) {
    // The standard deviation of the standard bell curve once it is cut off at 2.
    constexpr double truncatedDeviation = 0.87962566103423978;
    const auto outShare = shareOfFanOut(mode);
    if (scale <= 0)
        fail(ErrorCode::Value, "The scale must be positive, not {}.", scale);
    if (!outShare)
        fail(ErrorCode::Value, "The mode must be fan_in, fan_out or fan_avg, not '{}'.", mode);
    const std::string kind = absl::AsciiStrToLower(distribution);
    if (kind == "uniform")
        return scaledByFan(randomUniform, 3 * scale, *outShare, seed);
    if (kind == "untruncated_normal")
        return scaledByFan(randomNormal, scale, *outShare, seed);
    if (kind != "normal" && kind != "truncated_normal")
        fail(ErrorCode::Value,
             "The distribution must be uniform, truncated_normal or untruncated_normal, not '{}'.",
             distribution);
    return scaledByFan(truncatedNormal, scale / (truncatedDeviation * truncatedDeviation),
                       *outShare, seed);
}

Initializer glorotUniformInitializer(Seed seed) {
    return varianceScalingInitializer(1, "fan_avg", "uniform", seed);
}

Initializer contribVarianceScalingInitializer(double factor, const std::string& mode,
                                              bool isUniform, Seed seed) {
    const auto outShare = shareOfFanOut(absl::AsciiStrToLower(mode));
    if (!outShare)
        fail(ErrorCode::Type, "The mode must be FAN_IN, FAN_OUT or FAN_AVG, not '{}'.", mode);
    return isUniform ? scaledByFan(randomUniform, 3 * factor, *outShare, seed)
                     : scaledByFan(truncatedNormal, 1.3 * factor, *outShare, seed);
}

Initializer xavierInitializer(bool isUniform, Seed seed) {
    return contribVarianceScalingInitializer(1, "FAN_AVG", isUniform, seed);
}

} // namespace flowstep::library
