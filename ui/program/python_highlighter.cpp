#include "ui/program/python_highlighter.h"

#include "ui/program/source_document.h"

namespace flowstep {
namespace {

/// Only a block that has been seen has this.
struct BlockColoring final : QTextBlockUserData {
    explicit BlockColoring(int themeNumber) : themeNumber(themeNumber) {}
    int themeNumber;
};

Tone toneOfToken(PythonToken::Kind kind) {
    using enum PythonToken::Kind;
    switch (kind) {
    case Keyword:
        return Tone::Accent;
    case Definition:
        return Tone::Queue;
    case Decorator:
    case Number:
        return Tone::Variable;
    case String:
        return Tone::Done;
    case LongString:
    case Comment:
        return Tone::Muted;
    case Bracket:
        break;
    }
    return Tone::Text;
}

} // namespace

PythonHighlighter::PythonHighlighter(SourceDocument& source)
    : QSyntaxHighlighter(&source), m_source(source) {}

void PythonHighlighter::setTheme(const Theme& theme) {
    m_theme = theme;
    ++m_themeNumber;
}

void PythonHighlighter::color(QTextBlock block) {
    const auto* coloring = static_cast<const BlockColoring*>(block.userData());
    if (coloring != nullptr && coloring->themeNumber == m_themeNumber)
        return;
    block.setUserData(new BlockColoring(m_themeNumber));
    rehighlightBlock(block);
}

LexedLine PythonHighlighter::lex(const QTextBlock& block) const {
    const auto state = static_cast<LexerState>(std::max(block.previous().userState(), 0));
    return lexPython(block.text(), state, !m_source.continuesLine(block.next()));
}

void PythonHighlighter::highlightBlock(const QString& /*text*/) {
    const LexedLine line = lex(currentBlock());
    setCurrentBlockState(static_cast<int>(line.next));
    if (currentBlockUserData() == nullptr)
        return;
    for (const PythonToken& token : line.tokens)
        if (token.kind != PythonToken::Kind::Bracket)
            setFormat(token.start, token.length, m_theme.color(toneOfToken(token.kind)));
}

} // namespace flowstep
