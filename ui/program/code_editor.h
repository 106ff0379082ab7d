#pragma once

#include "ui/theme/theme.h"

#include <Qsci/qsciscintilla.h>

namespace flowstep {

/// Python source in the window's colours, indented as it is typed.
class CodeEditor final : public QsciScintilla {
    Q_OBJECT

public:
    CodeEditor();

    void applyTheme(const Theme& theme);
    /// Changes only what differs, as one step that can be undone.
    void changeTo(const QString& text);
    /// Starts on another text, and takes up its line ends and its indentation.
    void startOn(const QString& text);
    /// The present line, up to the caret.
    QString textBeforeCaret() const;

    /// May take a listing that is pasted at the end, and then gives true.
    std::function<bool()> takesListing;

signals:
    void findWanted();
    void escaped();
    void breakpointWanted(int row);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void breakLine();
    void fitMargin();
};

} // namespace flowstep
