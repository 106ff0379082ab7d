#include "ui/program/editor_keys.h"

#include "ui/program/code_editor.h"
#include "ui/program/python_highlighter.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QScrollBar>

namespace flowstep {

std::function<void()> EditorKeys::commandFor(const QKeyEvent& key) {
    const bool hasShift = key.modifiers().testFlag(Qt::ShiftModifier);
    const Qt::KeyboardModifiers others =
        key.modifiers() & ~(Qt::ShiftModifier | Qt::KeypadModifier | Qt::GroupSwitchModifier);
    if (others == Qt::ControlModifier)
        if (std::function<void()> command = controlCommandFor(key.key(), hasShift))
            return command;
    if (std::function<void()> command = deletionFor(key))
        return command;
    if (others != Qt::NoModifier)
        return nullptr;
    switch (key.key()) {
    case Qt::Key_Return:
    case Qt::Key_Enter:
        return [this] { breakLine(); };
    case Qt::Key_Tab:
    case Qt::Key_Backtab:
        if (hasShift || key.key() == Qt::Key_Backtab)
            return [this] { shiftLines(false); };
        return [this] { indent(); };
    case Qt::Key_Backspace:
        return [this] { deleteBack(); };
    case Qt::Key_Home:
        return [=, this] { goHome(hasShift); };
    case Qt::Key_Insert:
        if (hasShift)
            return nullptr;
        return [this] { m_editor.setOverwriteMode(!m_editor.overwriteMode()); };
    default:
        return nullptr;
    }
}

/// All of Qt's own, whose keys depend on the desktop.
std::function<void()> EditorKeys::deletionFor(const QKeyEvent& key) {
    if (key.matches(QKeySequence::Cut))
        return [this] { m_editor.cutOut(m_editor.selection()); };
    // Ctrl+D deletes too on some desktops, but that is the window's key for dark colours.
    if (key.matches(QKeySequence::Delete) && key.key() != Qt::Key_D)
        return [this] { deleteTo(QTextCursor::NextCharacter); };
    for (const auto& [keys, move] :
         {std::pair(QKeySequence::DeleteStartOfWord, QTextCursor::PreviousWord),
          {QKeySequence::DeleteEndOfWord, QTextCursor::NextWord},
          {QKeySequence::DeleteEndOfLine, QTextCursor::EndOfBlock}})
        if (key.matches(keys))
            return [this, move = move] { deleteTo(move); };
    return nullptr;
}

std::function<void()> EditorKeys::controlCommandFor(int key, bool hasShift) {
    switch (key) {
    case Qt::Key_L:
        if (hasShift)
            return [this] { m_editor.replace(wholeLines(selectedLines()), {}); };
        return [this] { m_editor.cutOut(wholeLines(selectedLines())); };
    case Qt::Key_T:
        if (hasShift)
            return [this] {
                QGuiApplication::clipboard()->setText(
                    m_editor.shownText(wholeLines(selectedLines())));
            };
        return [this] { swapWithLineAbove(); };
    case Qt::Key_U:
        return [=, this] { changeCase(hasShift); };
    case Qt::Key_Y:
        return [this] { m_editor.redo(); };
    case Qt::Key_Backspace:
        return [=, this] {
            deleteTo(hasShift ? QTextCursor::StartOfBlock : QTextCursor::PreviousWord);
        };
    case Qt::Key_Delete:
        return [=, this] { deleteTo(hasShift ? QTextCursor::EndOfBlock : QTextCursor::NextWord); };
    case Qt::Key_Up:
    case Qt::Key_Down:
        return [=, this] {
            QScrollBar& bar = *m_editor.verticalScrollBar();
            bar.setValue(bar.value() + (key == Qt::Key_Up ? -1 : 1));
        };
    default:
        return nullptr;
    }
}

void EditorKeys::breakLine() {
    const SourceDocument& source = m_editor.source();
    TextRange range = m_editor.selection();
    const QTextBlock block = source.findBlock(range.from);
    QString code = block.text().first(range.from - block.position());
    // A colon in a comment or a string opens no block.
    for (const PythonToken& token : m_editor.highlighter().lex(block).tokens) {
        using enum PythonToken::Kind;
        if (token.kind == Comment)
            code.truncate(token.start);
        else if ((token.kind == String || token.kind == LongString) && token.start < code.size())
            code.replace(token.start, token.length, QString(token.length, '_'));
    }
    while (source.characterAt(range.to) == ' ' || source.characterAt(range.to) == '\t')
        ++range.to;
    m_editor.replace(range, source.lineEnd() + m_style.after(code, indentationOf(block.text())));
}

void EditorKeys::indent() {
    const SourceDocument& source = m_editor.source();
    const TextRange range = m_editor.selection();
    if (source.lineAt(range.from) != source.lineAt(range.to))
        return shiftLines(true);
    m_editor.replace(range, m_style.stepAt(range.from - source.findBlock(range.from).position()));
}

void EditorKeys::shiftLines(bool goesIn) {
    const std::pair lines = selectedLines();
    const bool selects = m_editor.textCursor().hasSelection();
    m_editor.hiddenLines().changeShown(wholeLines(lines), [&](const QString& text) {
        return goesIn ? m_style.indented(text) : m_style.unindented(text);
    });
    if (selects)
        m_editor.select(wholeLines(lines));
}

/// Goes to the start of the code, and from there to the start of the line.
void EditorKeys::goHome(bool selects) {
    const QTextCursor caret = m_editor.textCursor();
    const int start = caret.block().position();
    const int code = start + static_cast<int>(indentationOf(caret.block().text()).size());
    const int home = caret.position() == code ? start : code;
    m_editor.select({selects ? caret.anchor() : home, home});
    m_editor.horizontalScrollBar()->setValue(0);
    m_editor.ensureCursorVisible();
}

void EditorKeys::deleteBack() {
    const QTextCursor caret = m_editor.textCursor();
    const QString before = m_editor.textBeforeCaret();
    if (caret.hasSelection() || before.isEmpty() || indentationOf(before) != before ||
        m_editor.source().continuesLine(caret.block()))
        return deleteTo(QTextCursor::PreviousCharacter);
    const auto kept = static_cast<int>(m_style.shallower(before).size());
    m_editor.replace({caret.block().position() + kept, caret.position()}, {});
}

/// Deletes the selection instead, if there is one.
void EditorKeys::deleteTo(QTextCursor::MoveOperation move) {
    const SourceDocument& source = m_editor.source();
    QTextCursor reach = m_editor.textCursor();
    if (!reach.hasSelection()) {
        reach.movePosition(move, QTextCursor::KeepAnchor);
        // Between two parts of a very long line there is nothing to delete.
        if (source.textOf({reach.selectionStart(), reach.selectionEnd()}).isEmpty())
            reach.movePosition(move, QTextCursor::KeepAnchor);
    }
    m_editor.replace({reach.selectionStart(), reach.selectionEnd()}, {});
}

void EditorKeys::swapWithLineAbove() {
    const SourceDocument& source = m_editor.source();
    const int line = m_editor.caretLine();
    const TextRange above = source.rangeOfLines(line - 1, line - 1);
    const TextRange here = source.rangeOfLines(line, line);
    if (line > 1 && !m_editor.hiddenLines().hidesPartOf({above.from, here.to}))
        m_editor.replace({above.from, here.to}, source.textOf(here) +
                                                    source.textOf({above.to, here.from}) +
                                                    source.textOf(above));
}

void EditorKeys::changeCase(bool toUpper) {
    const TextRange range = m_editor.selection();
    const int rest = m_editor.source().all().to - range.to;
    m_editor.hiddenLines().changeShown(
        range, [&](const QString& text) { return toUpper ? text.toUpper() : text.toLower(); });
    m_editor.select({range.from, m_editor.source().all().to - rest});
}

std::pair<int, int> EditorKeys::selectedLines() const {
    const auto [from, to] = m_editor.selection();
    // A selection that ends at the start of a line has nothing of that line.
    return {m_editor.source().lineAt(from), m_editor.source().lineAt(std::max(from, to - 1))};
}

TextRange EditorKeys::wholeLines(std::pair<int, int> lines) const {
    const auto [from, to] = m_editor.source().rangeOfLines(lines.first, lines.second);
    return {from, std::min(to + 1, m_editor.source().all().to)};
}

} // namespace flowstep
