#pragma once

#include "ui/program/code_view.h"
#include "ui/program/editor_keys.h"

namespace flowstep {

/// Edits Python source. Every way of editing that Qt offers is led through `replace`, so that the
/// text stays exact and hidden lines stay whole.
class CodeEditor final : public CodeView {
    Q_OBJECT

public:
    CodeEditor();

    /// Starts on another text, and takes up its line ends and its indentation.
    void startOn(const QString& text);
    /// Changes only what differs, hidden or not, as one step that can be undone.
    void changeTo(const QString& text);
    /// Replaces what shows of the range, and puts the caret after the new text.
    void replace(TextRange range, const QString& text);
    void cutOut(TextRange range);
    /// The range's text without its hidden lines.
    QString shownText(TextRange range) const;
    /// The present line, up to the caret.
    QString textBeforeCaret() const;

    /// May take a listing that is pasted at the end, and then gives true.
    std::function<bool()> takesListing;

signals:
    void findWanted();
    void escaped();
    /// A key has put a character into the text.
    void typed();

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void inputMethodEvent(QInputMethodEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    QMimeData* createMimeDataFromSelection() const override;
    void insertFromMimeData(const QMimeData* data) override;

private:
    std::function<void()> commandFor(const QKeyEvent& key);
    bool selectsHiddenLines() const { return hiddenLines().hidesPartOf(selection()); }

    EditorKeys m_keys;
};

} // namespace flowstep
