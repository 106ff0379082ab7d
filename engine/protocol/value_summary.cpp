#include "engine/protocol/value_summary.h"

#include "engine/tensor/tensor_text.h"

#include <algorithm>

namespace flowstep {

ValueSummary summarize(const Tensor& tensor) {
    if (!tensor.hasValue())
        return {};
    ValueSummary summary{tensor.dtype(), tensor.shape(), {}, tensor.buffer()->variableTag};
    if (isHandle(tensor.dtype()))
        return summary;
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
