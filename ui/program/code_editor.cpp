#include "ui/program/code_editor.h"

#include <QKeyEvent>
#include <QRegularExpression>
#include <Qsci/qscicommandset.h>
#include <Qsci/qscilexerpython.h>

#include <algorithm>

namespace flowstep {
namespace {

constexpr double codeSize = 0.96;
constexpr int usualIndent = 4;

void colorLexer(QsciLexer& lexer, const Theme& theme, const QFont& font) {
    using Python = QsciLexerPython;
    lexer.setDefaultPaper(theme.surface());
    lexer.setPaper(theme.surface());
    lexer.setColor(theme.color(Tone::Text));
    lexer.setDefaultFont(font);
    lexer.setFont(font);
    const auto color = [&](Tone tone, std::initializer_list<int> styles) {
        for (const int style : styles)
            lexer.setColor(theme.color(tone), style);
    };
    color(Tone::Muted, {Python::Comment, Python::CommentBlock, Python::TripleDoubleQuotedString,
                        Python::TripleSingleQuotedString});
    color(Tone::Done, {Python::DoubleQuotedString, Python::SingleQuotedString,
                       Python::DoubleQuotedFString, Python::SingleQuotedFString});
    color(Tone::Accent, {Python::Keyword});
    color(Tone::Variable, {Python::Number, Python::Decorator});
    color(Tone::Queue, {Python::FunctionMethodName, Python::ClassName});
}

bool continuesCharacter(char byte) {
    return (byte & 0xC0) == 0x80;
}

} // namespace

CodeEditor::CodeEditor() {
    setUtf8(true);
    setLexer(new QsciLexerPython(this));
    // The arrow keys step until the user clicks here.
    setFocusPolicy(Qt::ClickFocus);
    setTabWidth(usualIndent);
    setBackspaceUnindents(true);
    setBraceMatching(StrictBraceMatch);
    setCaretWidth(2);
    setExtraAscent(1);
    setExtraDescent(2);
    setWrapMode(WrapWord);
    setWrapIndentMode(WrapIndentIndented);
    setMarginLineNumbers(0, true);
    // These keys are the window's.
    for (const auto command :
         {QsciCommand::ZoomIn, QsciCommand::ZoomOut, QsciCommand::SelectionDuplicate})
        standardCommands()->find(command)->setKey(0);
    connect(this, &QsciScintilla::linesChanged, this, &CodeEditor::fitMargin);
}

void CodeEditor::applyTheme(const Theme& theme) {
    // Scintilla takes sizes in points only.
    QFont font(theme.codeFont().family());
    font.setPointSizeF(theme.textSize * codeSize * 72 / logicalDpiY());
    colorLexer(*lexer(), theme, font);
    setMarginsFont(font);
    setMarginsBackgroundColor(theme.surface());
    setMarginsForegroundColor(theme.tint(Tone::Muted, 0.8));
    setSelectionBackgroundColor(theme.tint(Tone::Accent, 0.35));
    resetSelectionForegroundColor();
    setCaretForegroundColor(theme.color(Tone::Text));
    setMatchedBraceForegroundColor(theme.color(Tone::Accent));
    setMatchedBraceBackgroundColor(theme.tint(Tone::Accent, 0.15));
    setUnmatchedBraceForegroundColor(theme.color(Tone::Failed));
    setUnmatchedBraceBackgroundColor(theme.surface());
    fitMargin();
}

void CodeEditor::fitMargin() {
    setMarginWidth(0, QString::number(std::max(lines(), 10)) + "0");
}

void CodeEditor::startOn(const QString& text) {
    setText(text);
    SendScintilla(SCI_EMPTYUNDOBUFFER);
    const QString end = QRegularExpression("\r\n?|\n").match(text).captured();
    setEolMode(end == "\r\n" ? EolWindows : end == "\r" ? EolMac : EolUnix);
    const QString indent = QRegularExpression(R"((?:^|[\r\n])\w[^\r\n#]*:[ \t]*[\r\n]+([ \t]+)\S)")
                               .match(text)
                               .captured(1);
    setIndentationsUseTabs(indent.startsWith('\t'));
    setIndentationWidth(indent.startsWith(' ') ? static_cast<int>(indent.size()) : usualIndent);
    fitMargin();
}

void CodeEditor::changeTo(const QString& wanted) {
    const QByteArray old = text().toUtf8();
    const QByteArray now = wanted.toUtf8();
    if (old == now)
        return;
    qsizetype head = std::ranges::mismatch(old, now).in1 - old.begin();
    while (head > 0 && head < old.size() && continuesCharacter(old[head]))
        --head;
    qsizetype tail =
        std::mismatch(old.rbegin(), old.rend() - head, now.rbegin(), now.rend() - head).first -
        old.rbegin();
    while (tail > 0 && continuesCharacter(old[old.size() - tail]))
        --tail;
    SendScintilla(SCI_SETTARGETRANGE, head, static_cast<long>(old.size() - tail));
    SendScintilla(SCI_REPLACETARGET, now.size() - head - tail, now.constData() + head);
}

QString CodeEditor::textBeforeCaret() const {
    const long caret = SendScintilla(SCI_GETCURRENTPOS);
    const long start =
        SendScintilla(SCI_POSITIONFROMLINE, SendScintilla(SCI_LINEFROMPOSITION, caret));
    return text(static_cast<int>(start), static_cast<int>(caret));
}

/// Goes in after a colon or an open bracket, and out after what ends a block.
void CodeEditor::breakLine() {
    const QString code = textBeforeCaret().remove(QRegularExpression(R"(\s+#[^'"]*$)")).trimmed();
    int line = 0;
    int column = 0;
    getCursorPosition(&line, &column);
    int depth = indentation(line);
    if (code.contains(QRegularExpression(R"(^[^#].*[:([{]$)")))
        depth += indentationWidth();
    else if (code.contains(QRegularExpression(R"(^(return|raise|pass|break|continue)\b)")))
        depth = std::max(depth - indentationWidth(), 0);
    beginUndoAction();
    SendScintilla(SCI_NEWLINE);
    getCursorPosition(&line, &column);
    setIndentation(line, depth);
    SendScintilla(SCI_GOTOPOS, SendScintilla(SCI_GETLINEINDENTPOSITION, line));
    endUndoAction();
}

bool CodeEditor::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride &&
        (static_cast<QKeyEvent*>(event)->matches(QKeySequence::Find) ||
         static_cast<QKeyEvent*>(event)->key() == Qt::Key_F9)) {
        event->accept();
        return true;
    }
    return QsciScintilla::event(event);
}

void CodeEditor::keyPressEvent(QKeyEvent* event) {
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (event->matches(QKeySequence::Find))
        return emit findWanted();
    if (event->key() == Qt::Key_F9)
        return emit breakpointWanted(static_cast<int>(
            SendScintilla(SCI_LINEFROMPOSITION, SendScintilla(SCI_GETCURRENTPOS))));
    if (event->key() == Qt::Key_Escape && !isListActive())
        return emit escaped();
    if (isEnter && !isListActive() && !isReadOnly())
        return breakLine();
    if (event->matches(QKeySequence::Paste) && !hasSelectedText() && takesListing &&
        SendScintilla(SCI_GETCURRENTPOS) == length() && takesListing())
        return;
    QsciScintilla::keyPressEvent(event);
}

} // namespace flowstep
