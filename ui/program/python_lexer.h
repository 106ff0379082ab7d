#pragma once

#include <QStringView>

#include <cstdint>
#include <vector>

namespace flowstep {

struct PythonToken {
    enum class Kind : std::uint8_t {
        Keyword,
        Definition, ///< The name after `def` or `class`.
        Decorator,
        Number,
        String,
        LongString, ///< In triple quotes.
        Comment,
        Bracket,
    };

    Kind kind = Kind::Keyword;
    int start = 0;
    int length = 0;
};

/// What a line begins in: code, or something that the line before it left open.
enum class LexerState : std::uint8_t {
    Code,
    Comment,
    SingleQuotes,
    DoubleQuotes,
    TripleSingleQuotes,
    TripleDoubleQuotes,
};

struct LexedLine {
    std::vector<PythonToken> tokens; ///< Plain names and operators are left out.
    LexerState next = LexerState::Code;
};

/// Reads one line of Python 2 or 3, which need not be valid. If `text` is only a part of the line,
/// `endsLine` is false, and a comment or a string then goes on in the next part.
LexedLine lexPython(QStringView text, LexerState state, bool endsLine = true);

} // namespace flowstep
