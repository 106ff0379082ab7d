#include "engine/sketch/python/literals.h"

#include "engine/formats/tensor_proto.h"
#include "engine/sketch/setting_text.h"

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <absl/strings/str_join.h>

#include <algorithm>

namespace flowstep::sketch::python {
namespace {

constexpr std::int64_t mostSpelledElements = 1000;
constexpr std::size_t base64LineLength = 80;

std::string pythonElement(const Tensor& tensor, std::int64_t index) {
    if (tensor.dtype() == DType::String)
        return quoted(tensor.values<std::string>()[index]);
    std::string text = exactText(tensor, index);
    if (text.find('n') == std::string::npos) // As in inf and nan.
        return text;
    return fmt::format("{}(\"{}\")", isComplex(tensor.dtype()) ? "complex" : "float", text);
}

/// Whether Python's own numbers become that dtype by themselves.
bool isNatural(DType dtype) {
    return dtype == DType::Float32 || dtype == DType::Int32 || dtype == DType::Bool ||
           dtype == DType::String;
}

bool isAllOneValue(const Tensor& tensor) {
    if (tensor.dtype() == DType::String)
        return std::ranges::count(tensor.values<std::string>(), tensor.values<std::string>()[0]) ==
               tensor.size();
    const std::string_view bytes = formats::rawBytes(tensor);
    const std::size_t width = byteWidth(tensor.dtype());
    return bytes.substr(width) == bytes.substr(0, bytes.size() - width);
}

std::string packed(const Tensor& tensor) {
    const std::string digits = absl::Base64Escape(std::string(formats::rawBytes(tensor)));
    std::string lines;
    for (std::size_t start = 0; start < digits.size(); start += base64LineLength)
        lines += "\n\"" + digits.substr(start, base64LineLength) + "\"";
    return fmt::format("np.frombuffer(base64.b64decode({}), \"{}\").reshape({})", lines,
                       tensor.dtype(), tensor.shape());
}

struct LiteralPrinter {
    std::string operator()(bool value) const { return value ? "True" : "False"; }
    std::string operator()(std::int64_t value) const { return std::to_string(value); }
    std::string operator()(double value) const { return pythonElement(Tensor::scalar(value), 0); }
    std::string operator()(const std::string& value) const { return quoted(value); }
    std::string operator()(DType value) const { return fmt::format("tf.{}", value); }
    std::string operator()(const Tensor& value) const {
        return fmt::format("tf.make_tensor_proto({})", tensorLiteral(value));
    }
    std::string operator()(const PartialShape& value) const {
        if (!value.hasRank())
            return "tf.TensorShape(None)";
        Strings sizes;
        for (const std::int64_t size : value.dims())
            sizes.push_back(size == unknownSize ? "None" : std::to_string(size));
        return listOf(sizes);
    }
    template <class Item>
    std::string operator()(const std::vector<Item>& values) const {
        Strings items;
        for (const Item& value : values)
            items.push_back((*this)(value));
        return listOf(items);
    }
};

} // namespace

std::string quoted(std::string_view text) {
    std::string source = "\"";
    bool isAscii = true;
    for (const char letter : text) {
        isAscii &= absl::ascii_isascii(letter);
        if (letter == '"' || letter == '\\')
            source += {'\\', letter};
        else if (letter == '\n')
            source += "\\n";
        else if (absl::ascii_isprint(letter))
            source += letter;
        else
            source += fmt::format("\\x{:02x}", static_cast<unsigned char>(letter));
    }
    return (isAscii ? "" : "b") + source + "\"";
}

std::string literal(const AttrValue& value) {
    return std::visit(LiteralPrinter(), value);
}

std::string tensorLiteral(const Tensor& tensor) {
    const bool isText = tensor.dtype() == DType::String;
    const std::string dtype = isText ? "object" : fmt::format("\"{}\"", tensor.dtype());
    if (tensor.size() == 0)
        return fmt::format("np.zeros({}, {})", tensor.shape(), dtype);
    if (tensor.size() > mostSpelledElements && !isText)
        return isAllOneValue(tensor) ? fmt::format("np.full({}, {}, {})", tensor.shape(),
                                                   pythonElement(tensor, 0), dtype)
                                     : packed(tensor);
    const std::string numbers = nestedText(tensor, pythonElement);
    return isNatural(tensor.dtype()) ? numbers : fmt::format("np.array({}, {})", numbers, dtype);
}

std::string initialValueLiteral(const Tensor& tensor) {
    const bool isTextList =
        tensor.dtype() == DType::String && tensor.rank() > 0 && tensor.size() > 0;
    return isTextList ? fmt::format("np.array({}, object)", tensorLiteral(tensor))
                      : tensorLiteral(tensor);
}

std::string constantArguments(const Tensor& tensor) {
    constexpr std::int64_t mostRepeatsSpelled = 8;
    const std::string dtype = "dtype=" + literal(tensor.dtype());
    if (tensor.size() == 0)
        return fmt::format("[], {}, shape={}", dtype, tensor.shape());
    if (tensor.size() > mostRepeatsSpelled && isAllOneValue(tensor))
        return fmt::format("{}, {}, shape={}", pythonElement(tensor, 0), dtype, tensor.shape());
    if (tensor.size() > mostSpelledElements || isNatural(tensor.dtype()))
        return tensorLiteral(tensor);
    return nestedText(tensor, pythonElement) + ", " + dtype;
}

std::string commaSeparated(const Strings& items) {
    return absl::StrJoin(items, ", ");
}

} // namespace flowstep::sketch::python
