#include "engine/formats/literal.h"

#include "engine/tensor/dispatch.h"
#include "engine/tensor/tensor_text.h"

#include <absl/strings/escaping.h>
#include <absl/strings/numbers.h>
#include <re2/re2.h>

#include <charconv>
#include <cmath>

namespace flowstep::formats {
namespace {

double realOf(const std::string& word, DType dtype) {
    double real = 0;
    bool truth = false;
    if (!absl::SimpleAtod(word, &real)) {
        require(dtype == DType::Bool && absl::SimpleAtob(word, &truth), "'{}' is no {} value.",
                word.substr(0, 40), dtype);
        return truth;
    }
    require(!std::isinf(real) || word.find_first_of("iI") != std::string::npos,
            "{} does not fit into {}.", word.substr(0, 40), dtype);
    return real;
}

std::int64_t integerOf(const std::string& word, DType dtype) {
    std::int64_t integer = 0;
    if (absl::SimpleAtoi(word, &integer))
        return integer;
    // A double would round a whole number that has more than 53 bits.
    long double real = realOf(word, dtype);
    if (std::abs(real) >= 0x1p53)
        std::from_chars(&word[word.find_first_not_of(" \t+")], word.data() + word.size(), real);
    require(real == std::trunc(real) && std::abs(real) < 0x1p63, "'{}' is no {} value.",
            word.substr(0, 40), dtype);
    return static_cast<std::int64_t>(real);
}

bool isKeptByCast(std::complex<double> before, std::complex<double> after, DType dtype) {
    const auto isRounded = [](double from, double to) {
        return std::isfinite(from) == std::isfinite(to);
    };
    if (!isFloating(dtype) && !isComplex(dtype))
        return before == after;
    return isRounded(before.real(), after.real()) &&
           (isComplex(dtype) ? isRounded(before.imag(), after.imag()) : before.imag() == 0);
}

/// Follows the brackets of a literal, and works out its shape.
class BracketTracker {
public:
    void open() {
        require(m_rank < 0 || m_counts.size() < m_rank, "Its rows are not all nested alike.");
        countItem();
        m_counts.push_back(0);
    }

    void close() {
        require(!m_counts.empty(), "It closes a bracket that is not open.");
        if (m_rank < 0)
            setRank();
        std::int64_t& size = m_sizes[m_counts.size() - 1];
        require(size == unknownSize || size == m_counts.back(),
                "Its rows are not all of one length.");
        size = m_counts.back();
        m_counts.pop_back();
    }

    void element() {
        if (m_rank < 0)
            setRank();
        require(m_counts.size() == m_rank, "Its rows are not all nested alike.");
        countItem();
    }

    /// Several items with no brackets round them are a list too.
    Shape shape() const {
        require(m_counts.empty(), "It leaves a bracket open.");
        require(m_outermost > 0, "It is empty.");
        return m_outermost == 1 ? m_sizes : Shape{m_outermost}.concatenated(m_sizes);
    }

private:
    void countItem() { ++(m_counts.empty() ? m_outermost : m_counts.back()); }
    void setRank() {
        m_rank = static_cast<int>(m_counts.size());
        m_sizes.assign(m_counts.size(), unknownSize);
    }

    Ints m_counts; ///< The items so far within each open bracket.
    std::int64_t m_outermost = 0;
    int m_rank = -1;
    Shape m_sizes;
};

std::string unquoted(std::string_view word) {
    if (word.starts_with('b'))
        word.remove_prefix(1);
    std::string text;
    require(word.size() >= 2 && (word[0] == '\'' || word[0] == '"') &&
                absl::CUnescape(std::string(word.substr(1, word.size() - 2)), &text),
            "A string must stand in quotes, as in 'tea'.");
    return text;
}

} // namespace

Tensor castWithoutLoss(const Tensor& values, DType dtype) {
    if (values.dtype() == dtype)
        return values;
    require(values.dtype() != DType::String && dtype != DType::String,
            "Its values are of type {}, not {}.", values.dtype(), dtype);
    Tensor converted = values.cast(dtype);
    // Both are compared in the widest dtype, a part at a time.
    constexpr std::int64_t partSize = 1 << 16;
    for (std::int64_t start = 0; start < values.size(); start += partSize) {
        const auto widened = [&](const Tensor& whole) {
            Tensor part(whole.dtype(), {std::min(partSize, whole.size() - start)});
            copyElements(whole, start, part, 0, part.size());
            return part.cast(DType::Complex128);
        };
        const std::array parts{widened(values), widened(converted)};
        const auto before = parts[0].values<std::complex<double>>();
        const auto after = parts[1].values<std::complex<double>>();
        for (std::int64_t index = 0; index < std::ssize(before); ++index)
            if (!isKeptByCast(before[index], after[index], dtype))
                fail(ErrorCode::InvalidArgument, "{} does not fit into {}.",
                     elementText(values, start + index), dtype);
    }
    return converted;
}

Tensor parseElements(const Strings& words, DType dtype) {
    if (dtype == DType::String)
        return Tensor::vector(words);
    Ints integers;
    Floats reals;
    for (const std::string& word : words) {
        if (isInteger(dtype))
            integers.push_back(integerOf(word, dtype));
        else
            reals.push_back(realOf(word, dtype));
    }
    return castWithoutLoss(isInteger(dtype) ? Tensor::vector(integers) : Tensor::vector(reals),
                           dtype);
}

Tensor parseLiteral(std::string_view text, DType dtype) {
    const RE2 token(R"(\s*([][(),]|b?'(?:[^'\\]|\\.)*'|b?"(?:[^"\\]|\\.)*"|[^][()\s,'"]+)\s*)");
    re2::StringPiece rest(text.data(), text.size());
    BracketTracker nesting;
    Strings words;
    for (std::string word, last = ","; !rest.empty(); last = word) {
        require(RE2::Consume(&rest, token, &word),
                "It has a quote that is not closed, or no value.");
        if (word == ",") {
            require(last != "," && last != "[" && last != "(",
                    "It has a comma with no value before it.");
        } else if (word == "[" || word == "(") {
            nesting.open();
        } else if (word == "]" || word == ")") {
            nesting.close();
        } else {
            nesting.element();
            words.push_back(dtype == DType::String ? unquoted(word) : word);
        }
    }
    return parseElements(words, dtype).reshaped(nesting.shape());
}

} // namespace flowstep::formats
