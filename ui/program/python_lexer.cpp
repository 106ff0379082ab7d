#include "ui/program/python_lexer.h"

#include <algorithm>
#include <array>
#include <string_view>

namespace flowstep {
namespace {

using namespace std::string_view_literals;

/// Those of Python 2 and of Python 3 together, sorted.
constexpr std::array pythonKeywords{
    u"False"sv, u"None"sv,   u"True"sv,  u"and"sv,      u"as"sv,     u"assert"sv,   u"async"sv,
    u"await"sv, u"break"sv,  u"class"sv, u"continue"sv, u"def"sv,    u"del"sv,      u"elif"sv,
    u"else"sv,  u"except"sv, u"exec"sv,  u"finally"sv,  u"for"sv,    u"from"sv,     u"global"sv,
    u"if"sv,    u"import"sv, u"in"sv,    u"is"sv,       u"lambda"sv, u"nonlocal"sv, u"not"sv,
    u"or"sv,    u"pass"sv,   u"print"sv, u"raise"sv,    u"return"sv, u"try"sv,      u"while"sv,
    u"with"sv,  u"yield"sv};
static_assert(std::ranges::is_sorted(pythonKeywords));

bool isStringPrefix(QStringView word) {
    return std::ranges::any_of(
        std::array{u"r", u"u", u"b", u"f", u"br", u"rb", u"fr", u"rf", u"ur"},
        [&](QStringView prefix) { return word.compare(prefix, Qt::CaseInsensitive) == 0; });
}

bool isNameLetter(QChar letter) {
    return letter.isLetterOrNumber() || letter == '_' || letter.isMark() || letter.isSurrogate();
}

/// In the order of LexerState.
constexpr std::array<QStringView, 6> quotesOfState{u"", u"", u"'", u"\"", u"'''", u"\"\"\""};

class PythonLexer {
public:
    PythonLexer(QStringView text, bool endsLine) : m_text(text), m_endsLine(endsLine) {}

    LexedLine read(LexerState state) && {
        if (state == LexerState::Comment)
            readComment();
        else if (state != LexerState::Code)
            readRestOfString(state);
        while (m_position < m_text.size())
            readToken();
        return std::move(m_line);
    }

private:
    using Kind = PythonToken::Kind;

    QChar at(qsizetype index) const {
        return index >= 0 && index < m_text.size() ? m_text[index] : QChar();
    }
    bool isAtQuote() const { return at(m_position) == '\'' || at(m_position) == '"'; }
    void add(Kind kind) { m_line.tokens.push_back({kind, m_start, m_position - m_start}); }

    void readToken() {
        m_start = m_position;
        const QChar first = at(m_position);
        if (first == '#')
            return readComment();
        if (isAtQuote())
            return readString();
        if (first.isDigit() || (first == '.' && at(m_position + 1).isDigit()))
            return readNumber();
        if (isNameLetter(first))
            return readName();
        ++m_position;
        // Anywhere else, "@" multiplies matrices.
        if (first == '@' && isNameLetter(at(m_position)) &&
            m_text.first(m_start).trimmed().isEmpty()) {
            while (isNameLetter(at(m_position)) || at(m_position) == '.')
                ++m_position;
            add(Kind::Decorator);
        } else if (QStringView(u"()[]{}").contains(first)) {
            add(Kind::Bracket);
        }
    }

    void readComment() {
        m_position = static_cast<int>(m_text.size());
        add(Kind::Comment);
        m_line.next = m_endsLine ? LexerState::Code : LexerState::Comment;
    }

    void readNumber() {
        const bool isHex = m_text.sliced(m_start).startsWith(u"0x", Qt::CaseInsensitive);
        const auto isSignOfExponent = [&] {
            return !isHex && (at(m_position) == '+' || at(m_position) == '-') &&
                   at(m_position - 1).toLower() == 'e';
        };
        while (isNameLetter(at(m_position)) || at(m_position) == '.' || isSignOfExponent())
            ++m_position;
        add(Kind::Number);
    }

    void readName() {
        while (isNameLetter(at(m_position)))
            ++m_position;
        const QStringView name = m_text.sliced(m_start, m_position - m_start);
        const bool isDefined = std::exchange(m_followsDef, name == u"def" || name == u"class");
        if (isAtQuote() && isStringPrefix(name))
            readString();
        else if (isDefined)
            add(Kind::Definition);
        else if (at(m_start - 1) != '.' &&
                 std::ranges::binary_search(pythonKeywords,
                                            std::u16string_view(name.utf16(), name.size())))
            add(Kind::Keyword);
    }

    void readString() {
        for (const LexerState state :
             {LexerState::TripleSingleQuotes, LexerState::TripleDoubleQuotes,
              LexerState::SingleQuotes, LexerState::DoubleQuotes})
            if (skipQuotes(state))
                return readRestOfString(state);
    }

    bool skipQuotes(LexerState state) {
        const QStringView quotes = quotesOfState[static_cast<std::size_t>(state)];
        const bool areHere = m_text.sliced(m_position).startsWith(quotes);
        m_position += areHere ? static_cast<int>(quotes.size()) : 0;
        return areHere;
    }

    /// Even in a raw string, a quote after a backslash does not end it.
    void readRestOfString(LexerState state) {
        const bool isLong = state >= LexerState::TripleSingleQuotes;
        bool isClosed = false;
        while (!isClosed && m_position < m_text.size()) {
            isClosed = isAtQuote() && skipQuotes(state);
            if (!isClosed)
                m_position += at(m_position) == '\\' ? 2 : 1;
        }
        const bool escapesLineEnd = m_position > m_text.size();
        if (!isClosed && (isLong || escapesLineEnd || !m_endsLine))
            m_line.next = state;
        m_position -= escapesLineEnd ? 1 : 0;
        add(isLong ? Kind::LongString : Kind::String);
    }

    QStringView m_text;
    bool m_endsLine;
    int m_start = 0; ///< Of the token that is being read.
    int m_position = 0;
    bool m_followsDef = false;
    LexedLine m_line;
};

} // namespace

LexedLine lexPython(QStringView text, LexerState state, bool endsLine) {
    return PythonLexer(text, endsLine).read(state);
}

} // namespace flowstep
