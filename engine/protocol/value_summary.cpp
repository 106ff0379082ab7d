#include "engine/protocol/value_summary.h"

#include "engine/tensor/parallel.h"
#include "engine/tensor/tensor_text.h"

#include <algorithm>
#include <cstring>

namespace flowstep {

namespace {

/// By the bits of the exponent, which vectorises.
template <class Bits>
bool hasFullExponent(const Bits* numbers, std::int64_t count, Bits exponent) {
    Bits found = 0;
    for (std::int64_t index = 0; index < count; ++index) {
        Bits bits = 0;
        std::memcpy(&bits, numbers + index, sizeof bits);
        found |= (bits & exponent) == exponent;
    }
    return found != 0;
}

template <class Bits>
FLOWSTEP_VECTORISED bool hasFullExponentInMany(const Bits* numbers, std::int64_t count,
                                               Bits exponent) {
    return hasFullExponent(numbers, count, exponent);
}

template <class Bits>
bool hasFullExponent(const Tensor& tensor, Bits exponent) {
    const auto* numbers = static_cast<const Bits*>(tensor.buffer()->data());
    const std::int64_t count = tensor.size() * (isComplex(tensor.dtype()) ? 2 : 1);
    if (count <= ValueSummary::maxElements)
        return hasFullExponent(numbers, count, exponent);
    std::optional<bool>& known = tensor.buffer()->hasNonFinite;
    if (!known) {
        std::atomic<bool> isFound = false;
        parallelFor(count, 2, [&](std::int64_t begin, std::int64_t end) {
            if (hasFullExponentInMany(numbers + begin, end - begin, exponent))
                isFound = true;
        });
        known = isFound;
    }
    return *known;
}

bool hasNonFinite(const Tensor& tensor) {
    switch (tensor.dtype()) {
    case DType::Float16:
        return hasFullExponent<std::uint16_t>(tensor, 0x7C00);
    case DType::Float32:
    case DType::Complex64:
        return hasFullExponent<std::uint32_t>(tensor, 0x7F80'0000);
    case DType::Float64:
    case DType::Complex128:
        return hasFullExponent<std::uint64_t>(tensor, 0x7FF0'0000'0000'0000);
    default:
        return false;
    }
}

} // namespace

ValueSummary summarize(const Tensor& tensor) {
    if (!tensor.hasValue())
        return {};
    ValueSummary summary{
        tensor.dtype(), tensor.shape(), {}, tensor.buffer()->variableTag, hasNonFinite(tensor)};
    if (isHandle(tensor.dtype()))
        return summary;
    // Only a variable's buffer can change while somebody else holds it.
    if (tensor.size() <= ValueSummary::maxElements && summary.buffer == 0 &&
        tensor.dtype() != DType::String) {
        summary.head = tensor;
        return summary;
    }
    summary.head = Tensor(tensor.dtype(), {std::min(tensor.size(), ValueSummary::maxElements)});
    if (tensor.dtype() != DType::String) {
        copyElements(tensor, 0, summary.head, 0, summary.head.size());
        return summary;
    }
    std::ranges::transform(tensor.values<std::string>().first(summary.head.size()),
                           summary.head.mutableValues<std::string>().begin(),
                           [](const std::string& text) {
                               return text.size() <= ValueSummary::maxStringBytes
                                          ? text
                                          : text.substr(0, ValueSummary::maxStringBytes) + "...";
                           });
    return summary;
}

std::vector<ValueSummary> summarize(std::span<const Tensor> tensors) {
    std::vector<ValueSummary> summaries;
    for (const Tensor& tensor : tensors)
        summaries.push_back(summarize(tensor));
    return summaries;
}

std::string valueText(const ValueSummary& value, std::int64_t limit, int digits) {
    if (!value.hasValue())
        return {};
    return isHandle(value.dtype) ? "handle" : tensorText(value.head, value.shape, limit, digits);
}

} // namespace flowstep
