#pragma once

#include "ui/program/source_document.h"

#include <QTextCursor>

namespace flowstep {

/// The lines of a document that are out of sight, such as a lesson's text.
///
/// The user's edits go round them. Lines that change all the same, by Undo or because the file was
/// loaded again, come into sight. So nothing ever changes unseen.
class HiddenLines final : public QObject {
public:
    explicit HiddenLines(SourceDocument& source);

    /// Each span is a first and a last line. All other lines show, and so does the document's last,
    /// so that the caret always has a place.
    void hide(const std::vector<std::pair<int, int>>& spans);
    /// The range without the hidden lines and their line ends.
    std::vector<TextRange> shownParts(TextRange range) const;
    bool hidesPartOf(TextRange range) const;
    /// The position itself, or the start of the next line that shows.
    int nextShown(int position) const;
    /// The position itself, or the end of the last line before it that shows. -1 if none does.
    int previousShown(int position) const;

    /// Replaces the parts that show, as one edit, but joins no line to a hidden one. Gives the
    /// position after the new text.
    int replaceShown(TextRange range, const QString& text);
    /// Passes each part that shows through `change`, which must keep its line ends, as one edit.
    void changeShown(TextRange range, const std::function<QString(const QString&)>& change);

private:
    struct Span {
        /// After the first character, where no edit of the line above can leave it behind.
        QTextCursor anchor;
        int length = 0; ///< With the last line end.
        QString text;

        TextRange range() const { return {anchor.position() - 1, anchor.position() - 1 + length}; }
    };

    bool isIntact(const Span& span) const;
    bool startsLine(int position) const;
    void followEdit();
    void updateBlocks();

    SourceDocument& m_source;
    std::vector<Span> m_spans; ///< In order.
};

} // namespace flowstep
