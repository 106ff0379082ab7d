#pragma once

#include "ui/program/indentation.h"
#include "ui/program/source_document.h"

#include <QTextCursor>

#include <functional>

class QKeyEvent;

namespace flowstep {

class CodeEditor;

/// The keys that indent, delete, and work on whole lines.
class EditorKeys {
public:
    explicit EditorKeys(CodeEditor& editor) : m_editor(editor) {}

    void setIndentStyle(const IndentStyle& style) { m_style = style; }
    /// Null for a key that is none of these.
    std::function<void()> commandFor(const QKeyEvent& key);

private:
    std::function<void()> deletionFor(const QKeyEvent& key);
    std::function<void()> controlCommandFor(int key, bool hasShift);

    void breakLine();
    void indent();
    void shiftLines(bool goesIn);
    void goHome(bool selects);
    void deleteBack();
    void deleteTo(QTextCursor::MoveOperation move);
    void swapWithLineAbove();
    void changeCase(bool toUpper);
    /// The lines that the selection touches, as the first and the last.
    std::pair<int, int> selectedLines() const;
    /// With their line ends.
    TextRange wholeLines(std::pair<int, int> lines) const;

    CodeEditor& m_editor;
    IndentStyle m_style;
};

} // namespace flowstep
