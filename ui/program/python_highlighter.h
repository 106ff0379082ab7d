#pragma once

#include "ui/program/python_lexer.h"
#include "ui/theme/theme.h"

#include <QSyntaxHighlighter>

namespace flowstep {

class SourceDocument;

/// Colours Python. It follows strings through the whole text, but colours a block only once that is
/// about to be seen, since colouring a large file takes seconds.
class PythonHighlighter final : public QSyntaxHighlighter {
public:
    explicit PythonHighlighter(SourceDocument& source);

    void setTheme(const Theme& theme);
    /// Does nothing if the block's colours are up to date.
    void color(QTextBlock block);
    /// The tokens of a block, read in the light of the blocks before it.
    LexedLine lex(const QTextBlock& block) const;

protected:
    void highlightBlock(const QString& text) override;

private:
    const SourceDocument& m_source;
    Theme m_theme;
    int m_themeNumber = 0; ///< Counts the changes of theme.
};

} // namespace flowstep
