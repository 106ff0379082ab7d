#include "engine/protocol/value_summary.h"

#include "engine/protocol/thumbnail.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace flowstep {
namespace {

constexpr std::string_view cutMark = "...";

template <class Bits>
bool hasFullExponent(const Tensor& tensor, Bits exponent) {
    for (std::span bytes = tensor.bytes(); !bytes.empty(); bytes = bytes.subspan(sizeof(Bits))) {
        Bits bits = 0;
        std::memcpy(&bits, bytes.data(), sizeof bits);
        if ((bits & exponent) == exponent)
            return true;
    }
    return false;
}

bool hasNonFinite(const Tensor& small) {
    switch (small.dtype()) {
    case DType::Float16:
        return hasFullExponent<std::uint16_t>(small, 0x7C00);
    case DType::Float32:
    case DType::Complex64:
        return hasFullExponent<std::uint32_t>(small, 0x7F80'0000);
    case DType::Float64:
    case DType::Complex128:
        return hasFullExponent<std::uint64_t>(small, 0x7FF0'0000'0000'0000);
    default:
        return false;
    }
}

bool isLongString(const std::string& text) {
    return text.size() > ValueSummary::maxStringBytes &&
           (text.size() > ValueSummary::maxPathBytes || !isPath(text));
}

Tensor headOf(const Tensor& tensor) {
    Tensor head(tensor.dtype(), {std::min(tensor.size(), ValueSummary::maxElements)});
    if (tensor.dtype() != DType::String) {
        copyElements(tensor, 0, head, 0, head.size());
        return head;
    }
    std::ranges::transform(
        tensor.values<std::string>().first(head.size()), head.mutableValues<std::string>().begin(),
        [](const std::string& text) {
            return isLongString(text) ? text.substr(0, ValueSummary::maxStringBytes).append(cutMark)
                                      : text;
        });
    return head;
}

} // namespace

bool ValueSummary::isCut(std::string_view text) {
    return text.size() == maxStringBytes + cutMark.size() && text.ends_with(cutMark);
}

Tensor ValueSummary::whole() const {
    const bool isWhole =
        head.hasValue() && statistics == nullptr && head.size() == shape.elementCount() &&
        (dtype != DType::String || std::ranges::none_of(head.values<std::string>(), isCut));
    return isWhole ? head.reshaped(shape) : Tensor();
}

void ValueSummary::takeContentOf(const ValueSummary& written) {
    const Shape own = std::move(shape);
    *this = written;
    if (shape != own)
        thumbnail.clear();
    shape = own;
}

bool hasLongString(const Tensor& strings) {
    return std::ranges::any_of(strings.values<std::string>(), isLongString);
}

bool isText(std::string_view bytes) {
    int due = 0; // The bytes that the present letter still has.
    for (const unsigned char byte : bytes) {
        const int ones = std::countl_one(byte);
        const bool isControl =
            (byte < ' ' && byte != '\t' && byte != '\n' && byte != '\r') || byte == 0x7F;
        if (isControl || ones > 4 || (ones == 1) != (due > 0))
            return false;
        due = ones == 1 ? due - 1 : std::max(ones - 1, 0);
    }
    return true;
}

bool isPath(std::string_view bytes) {
    const std::size_t slash = bytes.find_first_of("/\\");
    return slash != std::string_view::npos && bytes.find(' ') > slash &&
           bytes.find_first_of("\t\n<>|") == std::string_view::npos && isText(bytes);
}

ValueSummary summarize(const Tensor& tensor) {
    ValueSummary summary;
    if (!tensor.hasValue())
        return summary;
    summary.dtype = tensor.dtype();
    summary.shape = tensor.shape();
    summary.buffer = tensor.buffer()->variableTag;
    if (isHandle(tensor.dtype()))
        return summary;
    if (!isLarge(tensor)) {
        summary.hasNonFinite = hasNonFinite(tensor);
        // Only a variable's buffer can change while somebody else holds it.
        summary.head = summary.buffer == 0 ? tensor : tensor.clone();
        return summary;
    }
    summary.head = headOf(tensor);
    summary.id = tensor.buffer()->notes.id;
    summary.statistics = cachedStatisticsOf(tensor);
    summary.hasNonFinite = summary.statistics->nans + summary.statistics->infinities > 0;
    summary.thumbnail = thumbnailOf(tensor);
    return summary;
}

} // namespace flowstep
