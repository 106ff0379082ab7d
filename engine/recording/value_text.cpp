#include "engine/recording/value_text.h"

#include "engine/recording/phrases.h"
#include "engine/tensor/tensor_text.h"

#include <absl/strings/escaping.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <cmath>

namespace flowstep {
namespace {

constexpr std::int64_t mostListed = 8;
constexpr std::size_t mostStringLetters = 48;

bool startsLetter(char byte) {
    return (byte & 0xC0) != 0x80;
}

/// The bytes of the first `count` letters, in UTF-8.
std::size_t bytesOfLetters(std::string_view text, std::size_t count) {
    std::size_t place = 0;
    for (; place < text.size() && (!startsLetter(text[place]) || count > 0); ++place)
        count -= int{startsLetter(text[place])};
    return place;
}

std::string quotedText(std::string_view text) {
    return "'" + absl::Utf8SafeCHexEscape({text.data(), text.size()}) + "'";
}

/// As many whole names from the end as fit, or else the end of the last.
std::string_view endOfPath(std::string_view path, std::size_t mostLetters) {
    const auto letters = static_cast<std::size_t>(std::ranges::count_if(path, startsLetter));
    const std::string_view end = path.substr(bytesOfLetters(path, letters - mostLetters));
    const std::size_t slash = end.find_first_of("/\\");
    return slash < end.size() - 1 ? end.substr(slash) : end;
}

} // namespace

bool isListed(const ValueSummary& value) {
    return !value.hasValue() || isHandle(value.dtype) || value.shape.elementCount() <= mostListed;
}

std::string briefText(const ValueSummary& value, int digits) {
    if (isListed(value))
        return valueText(value, mostListed, value.shape.empty() ? digits : std::min(digits, 4));
    std::vector<std::string> parts{fmt::format("{}{}", value.dtype, value.shape)};
    if (value.dtype == DType::String)
        parts.push_back(stringText(value, 0, mostStringLetters / 2) + ", …");
    else if (const std::shared_ptr statistics = statisticsIn(value))
        parts.insert(parts.end(), {nonFiniteText(*statistics), rangeText(*statistics)});
    std::erase(parts, "");
    return absl::StrJoin(parts, " ");
}

std::string briefText(std::span<const ValueSummary> components, int digits) {
    const std::string text =
        listText(components, [&](const ValueSummary& value) { return briefText(value, digits); });
    return components.size() > 1 ? "(" + text + ")" : text;
}

std::shared_ptr<const Statistics> statisticsIn(const ValueSummary& value) {
    if (value.statistics != nullptr)
        return value.statistics;
    const Tensor whole = value.whole();
    return whole.hasValue() ? std::make_shared<Statistics>(statisticsOf(whole)) : nullptr;
}

std::string numberText(double number, int digits) {
    constexpr double longestWhole = 1e6;
    const bool isWhole = number == std::round(number) && std::abs(number) < longestWhole;
    const bool hasMoreDigits = std::abs(number) >= 1 && std::abs(number) < longestWhole &&
                               std::abs(number) >= std::pow(10, digits) - 0.5;
    // Adding 0 turns -0 into 0.
    return isWhole || hasMoreDigits ? fmt::format("{:.0f}", number + 0.0)
                                    : fmt::format("{:.{}g}", number, digits);
}

std::string rangeText(const Statistics& statistics, int digits) {
    if (!statistics.hasRange())
        return {};
    const std::string least = numberText(statistics.least, digits);
    return statistics.least == statistics.greatest
               ? "= " + least
               : least + "…" + numberText(statistics.greatest, digits);
}

std::string normText(const ValueSummary& value) {
    const std::shared_ptr statistics = statisticsIn(value);
    return statistics == nullptr || value.hasNonFinite ? ""
                                                       : fmt::format("{:.3g}", statistics->norm);
}

std::string nonFiniteText(const Statistics& statistics) {
    std::vector<std::string> parts;
    if (statistics.nans > 0)
        parts.push_back(fmt::format("NaN×{}", statistics.nans));
    if (statistics.infinities > 0)
        parts.push_back(fmt::format("inf×{}", statistics.infinities));
    return absl::StrJoin(parts, " ");
}

std::string histogramText(const Statistics& statistics) {
    constexpr std::array bars{"▁", "▂", "▃", "▄", "▅", "▆", "▇"};
    if (!statistics.hasRange() || statistics.least == statistics.greatest)
        return {};
    const std::vector<unsigned char> counts(statistics.histogram.begin(),
                                            statistics.histogram.end());
    const int tallest = std::max<int>(std::ranges::max(counts), 1);
    std::string text;
    for (const int count : counts)
        text += bars[(count * (bars.size() - 1) + tallest - 1) / tallest];
    return text;
}

bool isKnownByItsEnd(std::string_view text) {
    const bool isName = text.find(' ') == std::string_view::npos &&
                        text.find_first_of(".0123456789") != std::string_view::npos;
    return (isName || isPath(text)) && !ValueSummary::isCut(text);
}

std::string stringText(const ValueSummary& value, std::int64_t index, std::size_t mostLetters) {
    std::string_view text = value.head.values<std::string>()[index];
    const bool isCut = ValueSummary::isCut(text);
    if (isCut)
        text = text.substr(0, ValueSummary::maxStringBytes);
    if (!isText(text)) {
        // The statistics of strings are those of their lengths.
        const Statistics* lengths = value.statistics.get();
        if (!isCut)
            return fmt::format("<{} B>", text.size());
        return lengths != nullptr && lengths->least == lengths->greatest
                   ? fmt::format("<{:.0f} B>", lengths->least)
                   : fmt::format("<{}+ B>", text.size());
    }
    // The last letter of a string that was cut may not be whole.
    const std::size_t letters = std::ranges::count_if(text, startsLetter) - int{isCut};
    if (letters <= mostLetters && !isCut)
        return quotedText(text);
    if (isKnownByItsEnd(text) && !isCut)
        return quotedText("…" + std::string(endOfPath(text, mostLetters)));
    return quotedText(
        std::string(text.substr(0, bytesOfLetters(text, std::min(letters, mostLetters)))) + "…");
}

std::string valueText(const ValueSummary& value, std::int64_t limit, int digits) {
    if (!value.hasValue())
        return {};
    if (isHandle(value.dtype))
        return "handle";
    return tensorText(value.shape, std::min(limit, value.head.size()), [&](std::int64_t index) {
        return value.dtype == DType::String
                   ? stringText(value, index,
                                value.shape.empty() ? mostStringLetters : mostStringLetters / 2)
                   : elementText(value.head, index, digits);
    });
}

} // namespace flowstep
