#pragma once

#include "ui/program/hidden_lines.h"
#include "ui/program/line_marks.h"

#include <QPlainTextEdit>

namespace flowstep {

class CodeLayout;
class Gutter;
class PythonHighlighter;

/// How Python source looks: its colours, its margin, its marks and what of it is in sight.
/// `CodeEditor` adds the editing. Lines count from 1.
class CodeView : public QPlainTextEdit {
    Q_OBJECT

public:
    struct BlockInSight {
        QTextBlock block;
        int line = 0;
        QRectF area; ///< Its rows in the viewport, without a note's.
    };

    /// Use this and not `toPlainText`, which changes some characters.
    const QString& text() const { return m_source->text(); }
    SourceDocument& source() const { return *m_source; }
    HiddenLines& hiddenLines() const { return *m_hiddenLines; }
    const PythonHighlighter& highlighter() const { return *m_highlighter; }

    const Theme& theme() const { return m_theme; }
    void applyTheme(const Theme& theme);
    const LineMarks& marks() const { return m_marks; }
    void setMarks(LineMarks marks);
    /// See `HiddenLines::hide`.
    void hideLines(const std::vector<std::pair<int, int>>& spans);
    /// Scrolls as little as shows the starts of those lines, or of the first of them, and then up
    /// to `context` rows on either side.
    void scrollToLines(int first, int last, int context = 0);

    int caretLine() const { return m_source->lineOf(textCursor().block()); }
    TextRange selection() const;
    /// The caret goes to `range.to`.
    void select(TextRange range);

    int rowHeight() const;
    std::vector<BlockInSight> blocksInSight() const;

signals:
    void breakpointWanted(int line);

protected:
    CodeView();

    /// The lines that set how far the view scrolls sideways are gone.
    void forgetWidth();

    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    struct WantedLines {
        int first = 0;
        int last = 0;
        int context = 0;
        int scrolledTo = 0; ///< If the view is elsewhere by now, the user has moved it.
    };

    void applyFont();
    void placeGutter();
    void followCaret();
    void markBrackets();

    SourceDocument* m_source;
    CodeLayout* m_layout;
    HiddenLines* m_hiddenLines;
    PythonHighlighter* m_highlighter;
    Gutter* m_gutter;
    Theme m_theme;
    LineMarks m_marks;
    std::optional<WantedLines> m_wantedLines;
    int m_caretPosition = 0; ///< Tells which way the caret moves.
    double m_zoom = 1;       ///< By Ctrl and the wheel.
};

} // namespace flowstep
