#include "engine/ops/math/elementwise.h"
#include "engine/ops/math/math_ops.h"

#include <algorithm>

namespace flowstep {
namespace {

template <class T>
T attrOr(const Node& node, std::string_view name, T absent) {
    const auto* value = std::get_if<T>(node.attrs.find(name));
    return value != nullptr ? *value : absent;
}

/// A code stands for `offset + code * scale`.
struct Coding {
    double offset = 0;
    double scale = 0;
};

Coding codingOf(const Node& node, double least, double greatest) {
    const DType stored = storageType(node.attr<DType>("T"));
    const double codes = std::ldexp(1, 8 * static_cast<int>(byteWidth(stored)));
    const double lowest = isUnsigned(stored) ? 0 : -codes / 2;
    const auto& mode = node.attr<std::string>("mode");
    if (mode == "SCALED") {
        const double upwards = greatest / (lowest + codes - 1);
        const double bottom = lowest + int{attrOr(node, "narrow_range", false)};
        return {0, lowest == 0 ? upwards : std::max(least / bottom, upwards)};
    }
    const double scale = (greatest - least) / (codes - 1);
    // This mode moves the range a little, so that 0 has a code of its own.
    if (mode == "MIN_FIRST" && scale != 0)
        least = std::round(static_cast<float>(least) / static_cast<float>(scale)) * scale;
    return {least - lowest * scale, scale};
}

/// How many elements in a row share a range. Along `axis`, inputs 1 and 2 have one for each index.
std::int64_t runOfOneRange(const KernelContext& k, std::optional<std::int64_t> axis) {
    const Tensor& values = k.input(0);
    const int along = axis ? normalizeAxis(*axis, values.rank()) : -1;
    const std::int64_t count = axis ? values.dim(along) : 1;
    require(k.input(1).size() == count && k.input(2).size() == count,
            "It needs {} least and greatest value(s), not {} and {}.", count, k.input(1).size(),
            k.input(2).size());
    return values.shape().from(along + 1).elementCount();
}

void dequantize(KernelContext& k) {
    const auto axis = attrOr<std::int64_t>(k.node(), "axis", -1);
    const std::int64_t run = runOfOneRange(k, axis < 0 ? std::nullopt : std::optional(axis));
    Tensor values = k.input(0).cast(DType::Float64);
    for (std::int64_t first = 0; first < values.size(); first += run) {
        const std::int64_t range = first / run % k.input(1).size();
        const Coding coding = codingOf(k.node(), k.input(1).values<float>()[range],
                                       k.input(2).values<float>()[range]);
        for (double& value : values.mutableValues<double>().subspan(first, run))
            value = coding.offset + value * coding.scale;
    }
    setNarrowedOutput(k, std::move(values));
}

void roundToCodes(const Node& node, float least, float greatest, std::span<float> values) {
    const auto bits = node.attr<std::int64_t>("num_bits");
    require(2 <= bits && bits <= 16, "num_bits must be from 2 to 16, not {}.", bits);
    const float lowest = node.attr<bool>("narrow_range") ? 1 : 0;
    const auto highest = static_cast<float>((1 << bits) - 1);
    const float scale = (greatest - least) / (highest - lowest);
    if (least == 0 && greatest == 0) {
        std::ranges::fill(values, 0.0F);
        return;
    }
    const float zero = std::round(std::clamp(lowest - least / scale, lowest, highest));
    const float from = (lowest - zero) * scale;
    const float to = (highest - zero) * scale;
    for (float& value : values)
        value =
            std::floor((std::max(std::min(value, to), from) - from) * (1 / scale) + 0.5F) * scale +
            from;
}

void imitateQuantizing(KernelContext& k) {
    Tensor result = k.input(0).clone();
    const auto values = result.mutableValues<float>();
    if (k.inputCount() == 1) {
        const auto least = static_cast<float>(k.attr<double>("min"));
        const auto greatest = static_cast<float>(k.attr<double>("max"));
        require(least < greatest, "min must be below max.");
        roundToCodes(k.node(), least, greatest, values);
    } else {
        const std::int64_t run = runOfOneRange(
            k, k.node().type().ends_with("PerChannel") ? std::optional(-1) : std::nullopt);
        for (std::int64_t first = 0; first < result.size(); first += run) {
            const std::int64_t range = first / run % k.input(1).size();
            roundToCodes(k.node(), k.input(1).values<float>()[range],
                         k.input(2).values<float>()[range], values.subspan(first, run));
        }
    }
    k.setOutput(0, std::move(result));
}

} // namespace

void addQuantizationOps(OpRegistry& registry) {
    registry.add(
        {.type = "Dequantize",
         .explanation = "Turns small whole numbers back into the reals that they stand for.",
         .signature = "input: T, min_range: float32, max_range: float32 -> output: float32",
         .attributes = "T: {qint8, quint8, qint16, quint16, qint32}; "
                       "mode: string {MIN_COMBINED, MIN_FIRST, SCALED} = MIN_COMBINED",
         .shape = shapeOfFirstInput,
         .kernel = dequantize});
    OpDef fake{.type = "FakeQuantWithMinMaxVars",
               .explanation = "Rounds reals to the few values that a quantized model could hold.",
               .signature = "inputs: float32, min: float32, max: float32 -> outputs: float32",
               .attributes = "num_bits: int = 8; narrow_range: bool = false",
               .shape = shapeOfFirstInput,
               .kernel = imitateQuantizing};
    registry.add(fake);
    registry.addAlias("FakeQuantWithMinMaxVarsPerChannel", fake.type);
    fake.type = "FakeQuantWithMinMaxArgs";
    fake.signature = "inputs: float32 -> outputs: float32";
    fake.attributes =
        "min: float = -6; max: float = 6; num_bits: int = 8; narrow_range: bool = false";
    registry.add(fake);
}

void redeclareQuantizationOps(OpRegistry& registry) {
    registry.redeclare("Dequantize",
                       "T: {qint8, quint8, qint16, quint16, qint32}; "
                       "mode: string {MIN_COMBINED, MIN_FIRST, SCALED} = MIN_COMBINED; "
                       "narrow_range: bool = false; axis: int = -1; dtype: {float32} = float32",
                       "input: T, min_range: float32, max_range: float32 -> output: dtype");
}

} // namespace flowstep
