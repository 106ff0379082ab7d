#include "engine/tensor/tensor_text.h"

#include "engine/tensor/dispatch.h"

#include <absl/strings/escaping.h>

#include <algorithm>
#include <cmath>

namespace flowstep {
namespace {

std::string realText(double value, int digits) {
    // The sign of a NaN means nothing, and NumPy shows none.
    std::string text = std::isnan(value) ? "nan" : fmt::format("{:.{}g}", value, digits);
    if (text.find_first_not_of("-0123456789") == std::string::npos)
        text += ".0";
    return text;
}

/// How many of the innermost axes start anew at `index`.
int axesStartingAt(std::int64_t index, const Shape& shape) {
    int count = 0;
    for (int axis = shape.rank() - 1; axis >= 0 && index % shape[axis] == 0; --axis, ++count)
        index /= shape[axis];
    return count;
}

} // namespace

std::string elementText(const Tensor& tensor, std::int64_t index, int digits) {
    if (isHandle(tensor.dtype()))
        return "handle";
    if (tensor.dtype() == DType::String)
        return "'" + absl::CHexEscape(tensor.values<std::string>()[index]) + "'";
    std::string text;
    dispatch(PlainTypes{}, tensor.dtype(), [&]<class T>() {
        const T value = tensor.values<T>()[index];
        if constexpr (std::is_same_v<T, bool>)
            text = value ? "True" : "False";
        else if constexpr (std::is_integral_v<T>)
            text = std::to_string(value);
        else if constexpr (isComplexType<T>)
            text = fmt::format("({:.{}g}{:+.{}g}j)", value.real(), digits, value.imag(), digits);
        else
            text = realText(static_cast<double>(value), digits);
    });
    return text;
}

std::string quotedBriefly(std::string_view text) {
    constexpr std::size_t limit = 80;
    return elementText(Tensor::scalar(std::string(text.substr(0, limit))), 0) +
           (text.size() > limit ? "..." : "");
}

std::string tensorText(const Tensor& head, const Shape& shape, std::int64_t limit, int digits) {
    return tensorText(shape, std::min(limit, head.size()),
                      [&](std::int64_t index) { return elementText(head, index, digits); });
}

std::string tensorText(const Shape& shape, std::int64_t limit,
                       absl::FunctionRef<std::string(std::int64_t)> textAt) {
    const std::int64_t total = shape.elementCount();
    if (total == 0)
        return "[]";
    const std::int64_t shown = std::min(limit, total);
    std::string text(shape.rank(), '[');
    int open = shape.rank();
    for (std::int64_t index = 0; index < std::min(shown + 1, total); ++index) {
        const int starting = index == 0 ? 0 : axesStartingAt(index, shape);
        if (index > 0)
            text += std::string(starting, ']') + ", ";
        if (index == shown) {
            text += "…";
            open -= starting;
        } else {
            text += std::string(starting, '[') + textAt(index);
        }
    }
    return text + std::string(open, ']');
}

} // namespace flowstep
