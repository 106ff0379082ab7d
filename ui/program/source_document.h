#pragma once

#include <QTextBlock>
#include <QTextDocument>
#include <QTimer>

#include <optional>
#include <vector>

namespace flowstep {

/// Positions in a document. `to` is just past the range's last character.
struct TextRange {
    int from = 0;
    int to = 0;

    bool operator==(const TextRange&) const = default;
};

/// A document that gives back exactly the text that was put into it, which QTextDocument does not.
///
/// What Qt cannot hold is kept in the format of the character that stands for it, so that it is
/// deleted, and brought back by Undo, with that character:
/// - A line end other than the file's first.
/// - A control character or a Unicode separator, which is shown as U+FFFD.
/// - No line end at all. Qt lays out a whole block for every key and every paint, so a line of
///   thousands of characters is held in several blocks.
///
/// So text must go in through this class. Lines count from 1.
class SourceDocument final : public QTextDocument {
    Q_OBJECT

public:
    explicit SourceDocument(QObject* parent = nullptr);

    /// Starts on another text, with nothing to undo. Qt needs seconds for a million lines, so a
    /// long text is loaded piece by piece between events. `text` gives all of it from the start.
    void startOn(const QString& text);
    /// Must come before any edit.
    void finishLoading();
    const QString& text() const;
    QString textOf(TextRange range) const;
    /// The one that new lines should get.
    const QString& lineEnd() const { return m_lineEnd; }

    /// Gives the position after the new text.
    int replace(TextRange range, const QString& text);
    /// Replaces only the part of the range that differs, so that carets outside it stay.
    void change(TextRange range, const QString& text);
    /// In order. `wanted` has no line end.
    std::vector<TextRange> findAll(const QString& wanted, Qt::CaseSensitivity sensitivity) const;

    TextRange all() const { return {0, characterCount() - 1}; }
    int lastLine() const { return lineOf(lastBlock()); }
    int lineOf(const QTextBlock& block) const;
    int lineAt(int position) const { return lineOf(findBlock(position)); }
    /// Without the last one's line end. Lines that do not exist are taken for the nearest that do.
    TextRange rangeOfLines(int first, int last) const;
    /// Whether the block holds a further part of a very long line.
    bool continuesLine(const QTextBlock& block) const;

signals:
    /// Unlike `contentsChanged`, this is not sent when only colours change.
    void edited();

private:
    void loadPiece();
    void noteChange(int position);
    void insert(QTextCursor& cursor, const QString& text);
    QString lineEndBefore(const QTextBlock& block) const;
    QTextBlock firstBlockOf(int line) const;
    int positionAfter(int position, qsizetype textLength) const;

    QString m_lineEnd = "\n";
    bool m_hasOtherLineEnds = false;
    std::vector<int> m_continuations; ///< The numbers of the blocks that continue a line.
    mutable std::optional<QString> m_text;
    qsizetype m_unloaded = 0; ///< How much of the end of `m_text` is not in the document yet.
    QTimer m_loading;
    bool m_isEdited = false;
};

} // namespace flowstep
