#include "engine/ops/strings/string_support.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>

#include <limits>

namespace flowstep {
namespace {

Shapes tokenShapes(const ShapeContext& c) {
    c.input(0).withRank(1);
    c.input(1).withRank(0);
    return {{unknownSize, 2}, {unknownSize}, {2}};
}

/// Gives a sparse tensor with a row of tokens for each string.
template <Strings (*tokensOf)(const KernelContext&, const std::string&, const std::string&)>
void split(KernelContext& k) {
    tokenShapes(ShapeContext(k.node(), &k));
    Ints indices;
    Strings values;
    std::int64_t rows = 0;
    std::int64_t columns = 0;
    for (const std::string& text : k.input(0).values<std::string>()) {
        std::int64_t column = 0;
        for (std::string& token : tokensOf(k, text, k.input(1).item<std::string>())) {
            indices.insert(indices.end(), {rows, column++});
            values.push_back(std::move(token));
        }
        columns = std::max(columns, column);
        ++rows;
    }
    k.setOutput(0, Tensor::vector(indices).reshaped({std::ssize(values), 2}));
    k.setOutput(1, Tensor::vector(values));
    k.setOutput(2, Tensor::vector(Ints{rows, columns}));
}

/// With no delimiters at all, each byte is a token.
Strings atAnyOf(const KernelContext& k, const std::string& text, const std::string& delimiters) {
    if (text.empty())
        return {};
    Strings tokens = absl::StrSplit(text, absl::ByAnyChar(delimiters));
    if (k.attr<bool>("skip_empty"))
        std::erase(tokens, "");
    return tokens;
}

/// An empty separator stands for any white space. What is left at the limit is the last token.
Strings atSeparator(const KernelContext& k, const std::string& text, const std::string& separator) {
    constexpr std::int64_t unlimited = std::numeric_limits<int>::max();
    const auto given = k.attr<std::int64_t>("maxsplit");
    const int limit = static_cast<int>(given < 0 ? unlimited : std::min(given, unlimited));
    if (limit == 0)
        return {text};
    if (!separator.empty())
        return absl::StrSplit(text, absl::MaxSplits(separator, limit));
    Strings tokens;
    for (absl::string_view rest = absl::StripLeadingAsciiWhitespace(text); !rest.empty();) {
        tokens.emplace_back(rest.begin(), std::ranges::find_if(rest, absl::ascii_isspace));
        rest = absl::StripLeadingAsciiWhitespace(rest.substr(tokens.back().size()));
        if (std::ssize(tokens) == limit) {
            tokens.emplace_back(rest);
            break;
        }
    }
    return tokens;
}

} // namespace

void addStringSplitOps(OpRegistry& registry) {
    registry.add({
        .type = "StringSplit",
        .explanation = "Cuts each string into tokens at any of the given characters.",
        .signature =
            "input: string, delimiter: string -> indices: int64, values: string, shape: int64",
        .attributes = "skip_empty: bool = true",
        .shape = tokenShapes,
        .kernel = split<atAnyOf>,
        .gradient = noGradient,
    });
    registry.add({
        .type = "StringSplitV2",
        .explanation = "Cuts each string into tokens at a separator, or else at white space.",
        .signature = "input: string, sep: string -> indices: int64, values: string, shape: int64",
        .attributes = "maxsplit: int = -1",
        .shape = tokenShapes,
        .kernel = split<atSeparator>,
        .gradient = noGradient,
    });
}

} // namespace flowstep
