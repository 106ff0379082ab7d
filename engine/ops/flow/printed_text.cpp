#include "engine/ops/flow/printed_text.h"

#include "engine/tensor/dispatch.h"

#include <absl/strings/escaping.h>

namespace flowstep {
namespace {

/// The short form if it reads back as the same number, and else one that is sure to.
template <class T>
std::string realText(T value) {
    using Limits = std::numeric_limits<T>;
    const std::string text = fmt::format("{:.{}g}", value, Limits::digits10);
    const bool isExact = static_cast<T>(std::strtod(text.c_str(), nullptr)) == value;
    return isExact ? text : fmt::format("{:.{}g}", value, Limits::max_digits10);
}

std::string itemText(const Tensor& tensor, std::int64_t index, std::string_view quote) {
    if (tensor.dtype() == DType::String)
        return fmt::format("{0}{1}{0}", quote, absl::CEscape(tensor.values<std::string>()[index]));
    if (isHandle(tensor.dtype()))
        return "?";
    std::string text;
    dispatch(PlainTypes{}, tensor.dtype(), [&]<class T>() {
        const T value = tensor.values<T>()[index];
        if constexpr (std::is_integral_v<T>)
            text = std::to_string(value);
        else if constexpr (isComplexType<T>)
            text = fmt::format("({},{})", realText(value.real()), realText(value.imag()));
        else if constexpr (std::is_same_v<T, Half>)
            text = realText(static_cast<float>(value));
        else
            text = realText(value);
    });
    return text;
}

void appendFirst(std::string& text, const Tensor& tensor, int axis, std::int64_t& next,
                 std::int64_t limit) {
    for (std::int64_t position = 0; position < tensor.dim(axis); ++position) {
        const bool isLastAxis = axis == tensor.rank() - 1;
        if (next >= limit) {
            text += isLastAxis && axis > 0 ? "..." : "";
            return;
        }
        if (isLastAxis) {
            text += (position > 0 ? " " : "") + itemText(tensor, next++, "");
        } else {
            text += '[';
            appendFirst(text, tensor, axis + 1, next, limit);
            text += ']';
        }
    }
}

void appendEdges(std::string& text, const Tensor& tensor, int axis, std::int64_t block,
                 std::int64_t edge) {
    if (axis == tensor.rank()) {
        text += itemText(tensor, block, "\"");
        return;
    }
    const int innerAxes = tensor.rank() - axis - 1;
    const std::string gap = std::string(innerAxes, '\n').append(innerAxes > 0 ? axis + 1 : 1, ' ');
    const std::int64_t count = tensor.dim(axis);
    text += '[';
    for (std::int64_t position = 0; position < count; ++position) {
        if (position > 0)
            text += gap;
        if (position == edge && count > 2 * edge) {
            text += "...";
            position = count - edge - 1;
        } else {
            appendEdges(text, tensor, axis + 1, block * count + position, edge);
        }
    }
    text += ']';
}

} // namespace

std::string firstElementsText(const Tensor& tensor, std::int64_t limit) {
    if (limit < 0)
        limit = tensor.size();
    std::string text;
    std::int64_t next = 0;
    if (tensor.size() > 0)
        appendFirst(text, tensor.rank() == 0 ? tensor.reshaped({1}) : tensor, 0, next, limit);
    return next < tensor.size() ? text + "..." : text;
}

std::string edgeElementsText(const Tensor& tensor, std::int64_t edge) {
    if (tensor.size() == 0)
        return "[]";
    std::string text;
    appendEdges(text, tensor, 0, 0, edge);
    return text;
}

} // namespace flowstep
