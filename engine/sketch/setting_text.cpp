#include "engine/sketch/setting_text.h"

#include "engine/formats/literal.h"
#include "engine/formats/written_value.h"
#include "engine/sketch/kinds.h"
#include "engine/tensor/tensor_text.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <array>

namespace flowstep::sketch {
namespace {

constexpr std::int64_t mostShownElements = 400;
constexpr std::int64_t mostTypedElements = 1 << 24;

struct SettingPrinter {
    std::string operator()(bool value) const { return value ? "True" : "False"; }
    std::string operator()(std::int64_t value) const { return std::to_string(value); }
    std::string operator()(double value) const { return fmt::format("{}", value); }
    std::string operator()(const std::string& value) const { return value; }
    std::string operator()(DType value) const { return std::string(toString(value)); }
    std::string operator()(const PartialShape& value) const {
        return value.hasRank() ? toString(value) : "unknown";
    }
    std::string operator()(const Tensor& value) const {
        if (value.size() == 0)
            return "zeros " + toString(value.shape());
        return value.size() > mostShownElements ? tensorText(value, value.shape(), 12)
                                                : nestedText(value, exactText);
    }
    std::string operator()(const Strings& values) const { return (*this)(Tensor::vector(values)); }
    template <class Item>
    std::string operator()(const std::vector<Item>& values) const {
        std::string text;
        for (const Item& value : values)
            text += (text.empty() ? "" : ", ") + (*this)(value);
        return text;
    }
};

Strings wordsOf(const std::string& text) {
    return absl::StrSplit(text, absl::ByAnyChar("[](), \t"), absl::SkipEmpty());
}

DType parseDTypeName(const std::string& word) {
    const auto dtype = dtypeNamed(word.starts_with("tf.") ? word.substr(3) : word);
    require(dtype.has_value(), "'{}' is no dtype, such as float32 or int32.", word);
    return *dtype;
}

PartialShape parseShape(const std::string& text) {
    if (text == "unknown" || text == "None")
        return {};
    const Ints sizes =
        formats::parseElements(wordsOf(absl::StrReplaceAll(text, {{"?", "-1"}, {"None", "-1"}})),
                               DType::Int64)
            .toInts();
    require(std::ranges::all_of(sizes, [](std::int64_t size) { return size >= unknownSize; }),
            "A size cannot be negative.");
    return Dims(sizes.begin(), sizes.end());
}

/// Each innermost pair of brackets is one.
Shapes parseShapes(const std::string& text) {
    Shapes shapes;
    std::size_t opened = std::string::npos;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '[' || text[at] == '(')
            opened = at;
        if ((text[at] != ']' && text[at] != ')') || opened == std::string::npos)
            continue;
        shapes.push_back(parseShape(text.substr(opened, at - opened)));
        opened = std::string::npos;
    }
    require(!shapes.empty() || text.empty(), "Each shape stands in brackets, as in [], [2, 3].");
    return shapes;
}

Tensor parseOne(const std::string& text, DType dtype) {
    return formats::parseElements({text}, dtype);
}

Tensor parseTensorSetting(const std::string& text, DType dtype) {
    if (text.starts_with("zeros") || text.starts_with("random")) {
        const std::size_t bracket = std::min(text.find_first_of("[("), text.size());
        require(parseShape(text.substr(bracket)).elementCount() <= mostTypedElements,
                "It may have at most {} elements.", mostTypedElements);
    }
    Philox random(0, 1);
    return formats::writtenValue(text, dtype, {}, random);
}

} // namespace

std::string exactText(const Tensor& tensor, std::int64_t index) {
    if (!isFloating(tensor.dtype()))
        return elementText(tensor, index, tensor.dtype() == DType::Complex64 ? 9 : 17);
    std::string text =
        tensor.dtype() == DType::Float64   ? fmt::format("{}", tensor.values<double>()[index])
        : tensor.dtype() == DType::Float32 ? fmt::format("{}", tensor.values<float>()[index])
                                           : elementText(tensor, index, 5);
    if (text.find_first_not_of("-0123456789") == std::string::npos)
        text += ".0";
    return text;
}

std::string nestedText(const Tensor& tensor, std::string (*element)(const Tensor&, std::int64_t)) {
    std::string text(tensor.rank(), '[');
    for (std::int64_t index = 0; index < tensor.size(); ++index) {
        int rows = 0;
        for (std::int64_t rest = index; rest > 0 && rest % tensor.dim(-1 - rows) == 0; ++rows)
            rest /= tensor.dim(-1 - rows);
        if (index > 0)
            text.append(rows, ']').append(", ").append(rows, '[');
        text += element(tensor, index);
    }
    return text.append(tensor.rank(), ']');
}

std::string settingText(const AttrValue& value) {
    const auto* strings = std::get_if<Strings>(&value);
    return strings != nullptr && strings->empty() ? "" : std::visit(SettingPrinter(), value);
}

AttrValue parseSetting(const std::string& typed, const AttrSpec& spec, DType dtype) {
    std::string text = typed;
    absl::StripAsciiWhitespace(&text);
    switch (spec.kind) {
    case AttrKind::Bool:
        return parseOne(text, DType::Bool).item<bool>();
    case AttrKind::Int:
        return parseOne(text, DType::Int64).toInt();
    case AttrKind::Float:
        return asStored(parseOne(text, DType::Float64).toDouble());
    case AttrKind::String:
        return typed;
    case AttrKind::Type:
        return parseDTypeName(text);
    case AttrKind::Shape:
        return parseShape(text);
    case AttrKind::Tensor:
        return parseTensorSetting(
            text, spec.defaultValue ? std::get<Tensor>(*spec.defaultValue).dtype() : dtype);
    case AttrKind::Ints:
        return formats::parseElements(wordsOf(text), DType::Int64).toInts();
    case AttrKind::Floats: {
        const Tensor reals = formats::parseElements(wordsOf(text), DType::Float64);
        return asStored(Floats(reals.values<double>().begin(), reals.values<double>().end()));
    }
    case AttrKind::Strings: {
        const Tensor words = formats::parseLiteral(text.empty() ? "[]" : text, DType::String);
        return Strings(words.values<std::string>().begin(), words.values<std::string>().end());
    }
    case AttrKind::Types: {
        DTypes dtypes;
        for (const std::string& word : wordsOf(text))
            dtypes.push_back(parseDTypeName(word));
        return dtypes;
    }
    case AttrKind::Shapes:
        break;
    }
    return parseShapes(text);
}

std::string_view exampleFor(AttrKind kind) {
    static constexpr std::array<std::string_view, 12> examples{
        "True",   "3",          "0.5",      "",         "float32",        "[?, 3]",
        "[1, 2]", "1, 2, 2, 1", "0.5, 1.5", "'a', 'b'", "float32, int32", "[], [2, 3]"};
    return examples.at(static_cast<std::size_t>(kind));
}

} // namespace flowstep::sketch
