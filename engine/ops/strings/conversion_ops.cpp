#include "engine/ops/strings/fingerprint.h"
#include "engine/ops/strings/number_parsing.h"
#include "engine/ops/strings/string_support.h"
#include "engine/tensor/dispatch.h"

#include <absl/strings/escaping.h>
#include <fmt/printf.h>

#include <cstring>

namespace flowstep {
namespace {

constexpr std::int64_t maxFieldWidth = 10'000;

std::string printfFormat(const KernelContext& k) {
    const auto width = k.attr<std::int64_t>("width");
    const auto precision = k.attr<std::int64_t>("precision");
    const auto& flag = k.attr<std::string>("fill");
    const bool isScientific = k.attr<bool>("scientific");
    const bool isShortest = k.attr<bool>("shortest");
    const bool isInexact = isFloating(k.input(0).dtype()) || isComplex(k.input(0).dtype());
    require(isInexact || (precision < 0 && !isScientific && !isShortest),
            "precision, scientific and shortest are for floating-point values only.");
    require(!isScientific || !isShortest, "Choose either scientific or shortest.");
    require(flag.size() <= 1 && (width < 0 || flag.find_first_not_of(" +-0#") == std::string::npos),
            "The fill must be a space, +, -, 0 or #, not '{}'.", flag);
    require(std::max(width, precision) <= maxFieldWidth,
            "The width and precision may be at most {}.", maxFieldWidth);
    return "%" + (width >= 0 ? flag + std::to_string(width) : "") +
           (precision >= 0 ? "." + std::to_string(precision) : "") +
           (!isInexact     ? "d"
            : isShortest   ? "g"
            : isScientific ? "e"
                           : "f");
}

void writeNumbers(KernelContext& k) {
    const std::string format = printfFormat(k);
    const DType given = k.input(0).dtype();
    const Tensor numbers = k.input(0).cast(isComplex(given)    ? DType::Complex128
                                           : isFloating(given) ? DType::Float64
                                                               : DType::Int64);
    const auto real = [&](double value) { return fmt::sprintf(format, value); };
    const auto texts = k.allocateOutput(0, numbers.shape()).mutableValues<std::string>();
    for (std::size_t index = 0; index < texts.size(); ++index) {
        if (given == DType::Bool) {
            texts[index] = k.input(0).values<bool>()[index] ? "true" : "false";
        } else if (isComplex(given)) {
            const Complex128 value = numbers.values<Complex128>()[index];
            texts[index] = "(" + real(value.real()) + "," + real(value.imag()) + ")";
        } else {
            texts[index] = isFloating(given)
                               ? real(numbers.values<double>()[index])
                               : fmt::sprintf(format, numbers.values<std::int64_t>()[index]);
        }
    }
}

void readNumbers(KernelContext& k) {
    dispatch(RealTypes{}, k.outputDType(0), [&]<class T>() {
        mapStrings(k, [](const std::string& text) {
            const std::optional<T> number = parseNumber<T>(text);
            if (!number)
                fail(ErrorCode::InvalidArgument, "'{}' cannot be read as {}.", absl::CEscape(text),
                     dtypeOf<T>);
            return *number;
        });
    });
}

void encodeBase64(KernelContext& k) {
    const bool pads = k.attr<bool>("pad");
    mapStrings(k, [&](const std::string& bytes) {
        std::string text = absl::WebSafeBase64Escape(bytes);
        return pads ? text.append((4 - text.size() % 4) % 4, '=') : text;
    });
}

void decodeBase64(KernelContext& k) {
    mapStrings(k, [](const std::string& text) {
        std::string bytes;
        // Abseil would also take white space, and dots for padding.
        require(text.find_first_of(". \t\n\v\f\r") == std::string::npos &&
                    absl::WebSafeBase64Unescape(text, &bytes),
                "A string is not web-safe base64, which has - and _ in place of + and /.");
        return bytes;
    });
}

/// MurmurHash64A, under the seed that gives TensorFlow's buckets.
std::uint64_t murmur(std::string_view text) {
    constexpr std::uint64_t factor = 0xC6A4A7935BD1E995;
    const auto mixed = [](std::uint64_t word) { return word ^ (word >> 47); };
    std::uint64_t hash = 0xDECAFCAFFE ^ (text.size() * factor);
    for (std::size_t start = 0; start < text.size(); start += 8) {
        std::uint64_t word = 0;
        const std::size_t count = std::min<std::size_t>(8, text.size() - start);
        std::memcpy(&word, text.data() + start, count);
        hash = (hash ^ (count == 8 ? mixed(word * factor) * factor : word)) * factor;
    }
    return mixed(mixed(hash) * factor);
}

template <std::uint64_t (*hash)(std::string_view)>
constexpr OpDef bucketOp(std::string_view type, std::string_view signature) {
    return {
        .type = type,
        .explanation = "Gives each string the number of a bucket, by hashing it.",
        .signature = signature,
        .attributes = "num_buckets: int >= 1",
        .shape = shapeOfFirstInput,
        .kernel =
            [](KernelContext& k) {
                const auto buckets = k.attr<std::int64_t>("num_buckets");
                mapStrings(k, [&](const std::string& text) {
                    return static_cast<std::int64_t>(hash(text) % buckets);
                });
            },
        .gradient = noGradient,
    };
}

} // namespace

void addStringConversionOps(OpRegistry& registry) {
    registry.add(perElementOp("AsString", "Writes each number as text.",
                              "input: T -> output: string",
                              "T: {int8, int16, index, float32, float64, complex, bool}; "
                              "precision: int = -1; scientific: bool = false; "
                              "shortest: bool = false; width: int = -1; fill: string =",
                              writeNumbers));
    registry.add(perElementOp("StringToNumber", "Reads each string as a number.",
                              "string_tensor: string -> output: out_type",
                              "out_type: {float32, float64, index} = float32", readNumbers));
    registry.add(perElementOp("EncodeBase64", "Writes each string's bytes as web-safe base64.",
                              stringToString, "pad: bool = false", encodeBase64));
    registry.add(perElementOp("DecodeBase64", "Turns web-safe base64 back into bytes.",
                              stringToString, {}, decodeBase64));
    registry.add(bucketOp<murmur>("StringToHashBucket", "string_tensor: string -> output: int64"));
    registry.add(bucketOp<fingerprint>("StringToHashBucketFast", "input: string -> output: int64"));
}

} // namespace flowstep
