#include "engine/sketch/python/listing.h"

#include "engine/sketch/sketch.h"

#include <absl/strings/ascii.h>

#include <algorithm>

namespace flowstep::sketch::python {
namespace {

constexpr std::size_t lineWidth = 100;
constexpr std::size_t indentWidth = 4;

constexpr std::string_view keywords =
    " False None True and as assert async await break class continue def del elif else except "
    "finally for from global if import in is lambda nonlocal not or pass raise return try while "
    "with yield ";

std::string identifierLike(std::string name) {
    std::ranges::replace_if(
        name, [](char letter) { return !absl::ascii_isalnum(letter); }, '_');
    return name.empty() || !absl::ascii_isalpha(name[0]) ? "op_" + name : name;
}

/// Splits after each comma within brackets, and at each line break. Quoted text stays whole.
Strings piecesOf(const std::string& line, std::unordered_set<std::string>& modules) {
    Strings pieces(1);
    bool isQuoted = false;
    int brackets = 0;
    for (std::size_t at = 0; at < line.size(); ++at) {
        const char letter = line[at];
        if (!isQuoted && (letter == '\n' || (letter == ' ' && brackets > 0 && line[at - 1] == ',')))
            pieces.emplace_back();
        pieces.back() += letter;
        if (letter == '"')
            isQuoted = !isQuoted;
        else if (isQuoted && letter == '\\')
            pieces.back() += line[++at];
        else if (!isQuoted)
            brackets += int{letter == '(' || letter == '['} - int{letter == ')' || letter == ']'};
        for (const std::string_view module : {"np.", "base64."})
            if (!isQuoted && line.compare(at, module.size(), module) == 0 &&
                (at == 0 || !(absl::ascii_isalnum(line[at - 1]) || line[at - 1] == '_')))
                modules.emplace(module);
    }
    return pieces;
}

} // namespace

bool isKeyword(std::string_view word) {
    return keywords.find(fmt::format(" {} ", word)) != std::string_view::npos;
}

Listing::Listing()
    : m_names{"tf",    "np",      "base64", "sess",  "coordinator", "threads",
              "print", "complex", "float",  "range", "object",      "root_scope"} {}

void Listing::add(const std::string& line) {
    if (std::exchange(m_wantsBlankLine, false) && !m_hasJustOpened)
        m_text += '\n';
    m_hasJustOpened = false;
    const std::size_t indent = m_depth * indentWidth;
    std::size_t lineStart = m_text.size();
    m_text.append(indent, ' ');
    bool isFirst = true;
    for (const std::string& piece : piecesOf(line, m_modules)) {
        if (std::exchange(isFirst, false) ||
            (piece[0] != '\n' && m_text.size() - lineStart + piece.size() <= lineWidth)) {
            m_text += piece;
            continue;
        }
        lineStart = m_text.size() + 1;
        m_text.append("\n").append(indent + 2 * indentWidth, ' ').append(piece, 1);
    }
    m_text += '\n';
}

void Listing::open(const std::string& line) {
    add(line);
    ++m_depth;
    m_hasJustOpened = true;
}

void Listing::close() {
    --m_depth;
}

void Listing::skipLine() {
    m_wantsBlankLine = true;
}

std::string Listing::nameFor(const std::string& node) {
    const auto take = [this](const std::string& name) {
        return !isKeyword(name) && m_names.insert(name).second;
    };
    std::string name = identifierLike(baseNameOf(node));
    if (take(name))
        return name;
    const std::string longer = identifierLike(joined(baseNameOf(scopeOf(node)), baseNameOf(node)));
    for (name = longer; !take(name);)
        name = fmt::format("{}_{}", longer, ++m_numbers[longer]);
    return name;
}

std::string Listing::text() const {
    return fmt::format("\"\"\"A TensorFlow 1 program, exported from Flowstep.\"\"\"\n{}{}import "
                       "tensorflow as tf\n\n{}",
                       m_modules.contains("base64.") ? "import base64\n\n" : "",
                       m_modules.contains("np.") ? "import numpy as np\n" : "", m_text);
}

} // namespace flowstep::sketch::python
