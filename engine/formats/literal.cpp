#include "engine/formats/literal.h"

#include <absl/strings/escaping.h>
#include <absl/strings/numbers.h>
#include <re2/re2.h>

#include <cmath>

namespace flowstep::formats {
namespace {

double realOf(const std::string& word, DType dtype) {
    double real = 0;
    bool truth = false;
    if (absl::SimpleAtod(word, &real))
        return real;
    require(dtype == DType::Bool && absl::SimpleAtob(word, &truth), "'{}' is no {} value.",
            word.substr(0, 40), dtype);
    return truth;
}

std::int64_t integerOf(const std::string& word, DType dtype) {
    std::int64_t integer = 0;
    if (!absl::SimpleAtoi(word, &integer)) {
        const double real = realOf(word, dtype);
        require(real == std::trunc(real) && std::abs(real) < 0x1p63, "'{}' is no {} value.", word,
                dtype);
        integer = static_cast<std::int64_t>(real);
    }
    require(Tensor::scalar(integer).cast(dtype).toInt() == integer &&
                (integer >= 0 || !isUnsigned(dtype)),
            "{} does not fit into {}.", integer, dtype);
    return integer;
}

/// Follows the brackets of a literal, and works out its shape.
class Nesting {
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
    return (isInteger(dtype) ? Tensor::vector(integers) : Tensor::vector(reals)).cast(dtype);
}

Tensor parseLiteral(std::string_view text, DType dtype) {
    const RE2 token(
        R"([\s,]*([][()]|b?'(?:[^'\\]|\\.)*'|b?"(?:[^"\\]|\\.)*"|[^][()\s,'"]+)[\s,]*)");
    re2::StringPiece rest(text.data(), text.size());
    Nesting nesting;
    Strings words;
    for (std::string word; !rest.empty();) {
        require(RE2::Consume(&rest, token, &word),
                "It has a quote that is not closed, or no value.");
        if (word == "[" || word == "(") {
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
