#include "engine/graph/signature.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <array>

namespace flowstep {
namespace {

Strings split(std::string_view text, const std::string& separator) {
    Strings parts = absl::StrSplit(std::string(text), separator);
    for (std::string& part : parts)
        absl::StripAsciiWhitespace(&part);
    return parts;
}

Strings items(std::string_view text, const std::string& separator) {
    Strings parts = split(text, separator);
    std::erase(parts, "");
    return parts;
}

Strings bracketedItems(std::string_view text) {
    return items(text.substr(1, text.size() - 2), ",");
}

[[noreturn]] void failOnWord(std::string_view word) {
    fail(ErrorCode::Internal, "An op's signature has the unknown word '{}'.", word);
}

DType parseDType(const std::string& name) {
    if (const auto dtype = dtypeNamed(name))
        return *dtype;
    failOnWord(name);
}

bool belongsTo(DType dtype, const std::string& group) {
    const bool isReal = isFloating(dtype) || isInteger(dtype);
    if (group == "floating")
        return isFloating(dtype);
    if (group == "integer")
        return isInteger(dtype);
    if (group == "complex")
        return isComplex(dtype);
    if (group == "index")
        return dtype == DType::Int32 || dtype == DType::Int64;
    if (group == "real")
        return isReal;
    if (group == "number")
        return isReal || isComplex(dtype);
    return dtype == parseDType(group);
}

AttrKind parseKind(const std::string& word) {
    static constexpr std::array<std::string_view, 12> names{
        "bool",   "int",       "float",       "string",       "type",       "shape",
        "tensor", "list(int)", "list(float)", "list(string)", "list(type)", "list(shape)"};
    const auto* found = std::ranges::find(names, word);
    if (found == names.end())
        failOnWord(word);
    return static_cast<AttrKind>(found - names.begin());
}

template <class List, class Parse>
List parseList(const std::string& text, Parse parse) {
    List list;
    for (const std::string& item : bracketedItems(text))
        list.push_back(parse(item));
    return list;
}

AttrValue parseDefault(AttrKind kind, const std::string& text) {
    const auto integer = [](const std::string& word) -> std::int64_t { return std::stoll(word); };
    const auto real = [](const std::string& word) {
        double value = 0;
        if (!absl::SimpleAtod(word, &value))
            failOnWord(word);
        return value;
    };
    switch (kind) {
    case AttrKind::Bool:
        return text == "true";
    case AttrKind::Int:
        return integer(text);
    case AttrKind::Float:
        return real(text);
    case AttrKind::String:
        return absl::StrReplaceAll(text, {{"\\n", "\n"}, {"\\t", "\t"}});
    case AttrKind::Type:
        return parseDType(text);
    case AttrKind::Shape:
        return text == "?" ? PartialShape() : parseList<Dims>(text, integer);
    case AttrKind::Ints:
        return parseList<Ints>(text, integer);
    case AttrKind::Floats:
        return parseList<Floats>(text, real);
    case AttrKind::Strings:
        return bracketedItems(text);
    case AttrKind::Types:
        return parseList<DTypes>(text, parseDType);
    case AttrKind::Shapes:
        return Shapes();
    case AttrKind::Tensor: {
        const std::size_t space = text.find(' ');
        return Tensor::vector(parseList<Ints>(text.substr(space + 1), integer))
            .cast(parseDType(text.substr(0, space)));
    }
    }
    failOnWord(text);
}

/// Takes what follows the separator off the end of the text.
std::optional<std::string> cutAfter(std::string& text, const std::string& separator) {
    const std::size_t place = text.find(separator);
    if (place == std::string::npos)
        return std::nullopt;
    std::string rest(absl::StripAsciiWhitespace(text.substr(place + separator.size())));
    text.erase(place);
    return rest;
}

AttrSpec parseAttr(std::string text) {
    std::optional<std::string> defaultText = cutAfter(text, " ==");
    const bool isFixed = defaultText.has_value();
    if (!isFixed)
        defaultText = cutAfter(text, " =");
    const std::optional<std::string> minimum = cutAfter(text, " >=");
    std::string kind = cutAfter(text, ":").value();
    AttrSpec spec{.name = text, .kind = AttrKind::Type, .isFixed = isFixed};
    if (kind.starts_with("list({")) {
        spec.kind = AttrKind::Types;
        kind = kind.substr(5, kind.size() - 6);
    }
    if (kind.starts_with('{')) {
        for (const std::string& group : bracketedItems(kind))
            for (const DType dtype : allDTypes())
                if (belongsTo(dtype, group))
                    spec.allowed.push_back(dtype);
    } else {
        if (const std::optional<std::string> choices = cutAfter(kind, " {"))
            spec.choices = split(choices->substr(0, choices->size() - 1), ",");
        spec.kind = parseKind(kind);
    }
    if (minimum)
        spec.minimum = std::stoll(*minimum);
    if (defaultText)
        spec.defaultValue = parseDefault(spec.kind, *defaultText);
    return spec;
}

ArgumentSpec parseArgument(const std::string& text, const OpType& op) {
    const Strings declaration = split(text, ":");
    ArgumentSpec spec{.name = declaration.at(0)};
    const Strings words = items(declaration.at(1), " ");
    spec.isRef = words.at(0) == "ref";
    if (words.size() >= 3)
        spec.countAttr = words[words.size() - 3];
    const AttrSpec* attr = op.findAttr(words.back());
    if (attr != nullptr)
        spec.typeAttr = attr->name;
    else
        spec.dtype = parseDType(words.back());
    spec.isList = !spec.countAttr.empty() || (attr != nullptr && attr->kind == AttrKind::Types);
    return spec;
}

} // namespace

std::int64_t ArgumentSpec::count(const Attrs& attrs) const {
    if (hasTypeList())
        return std::ssize(attrs.get<DTypes>(typeAttr));
    return isList ? attrs.get<std::int64_t>(countAttr) : 1;
}

DType ArgumentSpec::dtypeAt(const Attrs& attrs, std::size_t position) const {
    if (typeAttr.empty())
        return dtype;
    if (attrs.find(typeAttr) == nullptr)
        return DType::Invalid;
    if (!hasTypeList())
        return attrs.get<DType>(typeAttr);
    const auto& dtypes = attrs.get<DTypes>(typeAttr);
    return position < dtypes.size() ? dtypes[position] : DType::Invalid;
}

OpType::OpType(const OpDef& definition) : OpDef(definition) {
    for (const std::string& text : items(attributes, ";"))
        attrs.push_back(parseAttr(text));
    const Strings sides = split(signature, "->");
    for (const std::string& text : items(sides.at(0), ","))
        inputs.push_back(parseArgument(text, *this));
    for (const std::string& text : items(sides.at(1), ","))
        outputs.push_back(parseArgument(text, *this));
}

std::string OpType::keywordFor(const std::string& name) const {
    if (name == "reduction_indices" || name == "split_dim" || name == "squeeze_dims" ||
        (type == "ExpandDims" && name == "dim"))
        return "axis";
    if (type == "Select" && name != "condition")
        return name == "t" ? "x" : name == "e" ? "y" : name;
    return type == "Where" && name == "input" ? "condition" : name;
}

const AttrSpec* OpType::findAttr(std::string_view name) const {
    const auto found = std::ranges::find(attrs, name, &AttrSpec::name);
    return found == attrs.end() ? nullptr : &*found;
}

} // namespace flowstep
