#include "ui/program/source_document.h"

#include <QRegularExpression>
#include <QTextCursor>

#include <algorithm>

namespace flowstep {
namespace {

constexpr int lineEndProperty = QTextFormat::UserProperty;
constexpr int characterProperty = QTextFormat::UserProperty + 1;

/// A block ends at the first space or comma past this length, and at the latest at the next.
constexpr int longBlock = 2000;
constexpr int longestBlock = 2200;
constexpr qsizetype loadedAtOnce = 100'000;

/// Qt would break the line at these, or draw nothing.
bool needsStandIn(QChar letter) {
    return letter == QChar::LineSeparator || letter == QChar::ParagraphSeparator ||
           letter.isNonCharacter() || (letter.category() == QChar::Other_Control && letter != '\t');
}

QTextCharFormat formatWith(int property, const QVariant& value) {
    QTextCharFormat format;
    format.setProperty(property, value);
    return format;
}

bool splitsPair(const QString& text, qsizetype index) {
    return index > 0 && index < text.size() &&
           (text[index].isLowSurrogate() || (text[index - 1] == '\r' && text[index] == '\n'));
}

} // namespace

SourceDocument::SourceDocument(QObject* parent) : QTextDocument(parent) {
    connect(&m_loading, &QTimer::timeout, this, &SourceDocument::loadPiece);
    connect(this, &QTextDocument::contentsChange, this, &SourceDocument::noteChange);
    connect(this, &QTextDocument::contentsChanged, this, [this] {
        if (std::exchange(m_isEdited, false))
            emit edited();
    });
}

void SourceDocument::noteChange(int position) {
    if (!m_loading.isActive()) {
        m_isEdited = true;
        m_text.reset();
    }
    if (!m_hasOtherLineEnds)
        return;
    const QTextBlock first = findBlock(position);
    std::erase_if(m_continuations, [from = first.blockNumber()](int each) { return each >= from; });
    for (QTextBlock block = first; block.isValid(); block = block.next())
        if (continuesLine(block))
            m_continuations.push_back(block.blockNumber());
}

void SourceDocument::startOn(const QString& text) {
    m_loading.start();
    setUndoRedoEnabled(false);
    const QRegularExpressionMatch firstEnd = QRegularExpression("\r\n?|\n").match(text);
    m_lineEnd = firstEnd.hasMatch() ? firstEnd.captured() : "\n";
    m_hasOtherLineEnds = false;
    m_continuations.clear();
    m_text = text;
    m_unloaded = text.size();
    clear();
    loadPiece();
}

void SourceDocument::loadPiece() {
    const qsizetype start = m_text->size() - m_unloaded;
    qsizetype length = std::min(m_unloaded, loadedAtOnce);
    length += splitsPair(*m_text, start + length) ? 1 : 0;
    replace({all().to, all().to}, m_text->sliced(start, length));
    m_unloaded -= length;
    if (m_unloaded > 0)
        return;
    setUndoRedoEnabled(true);
    m_loading.stop();
}

void SourceDocument::finishLoading() {
    while (m_loading.isActive())
        loadPiece();
}

const QString& SourceDocument::text() const {
    if (!m_text)
        m_text = textOf(all());
    return *m_text;
}

QString SourceDocument::textOf(TextRange range) const {
    QTextBlock block = findBlock(range.from);
    QTextCursor cursor(block);
    cursor.setPosition(range.from);
    cursor.setPosition(range.to, QTextCursor::KeepAnchor);
    const QString held = cursor.selectedText();
    QString text;
    text.reserve(held.size());
    qsizetype copied = 0;
    for (qsizetype index = 0; index < held.size(); ++index) {
        const QChar letter = held[index];
        if (letter != QChar::ParagraphSeparator && letter != QChar::ReplacementCharacter)
            continue;
        text += QStringView(held).sliced(copied, index - copied);
        copied = index + 1;
        if (letter == QChar::ParagraphSeparator) {
            block = block.next();
            text += lineEndBefore(block);
        } else {
            cursor.setPosition(range.from + static_cast<int>(copied));
            const QString original = cursor.charFormat().stringProperty(characterProperty);
            text += original.isEmpty() ? letter : original[0];
        }
    }
    return text += QStringView(held).sliced(copied);
}

/// A block's character format is that of the separator before it.
QString SourceDocument::lineEndBefore(const QTextBlock& block) const {
    if (!m_hasOtherLineEnds)
        return m_lineEnd;
    const QVariant end = block.charFormat().property(lineEndProperty);
    return end.isValid() ? end.toString() : m_lineEnd;
}

bool SourceDocument::continuesLine(const QTextBlock& block) const {
    return block.isValid() && lineEndBefore(block).isEmpty();
}

int SourceDocument::replace(TextRange range, const QString& text) {
    QTextCursor cursor(this);
    cursor.setPosition(range.from);
    cursor.setPosition(range.to, QTextCursor::KeepAnchor);
    cursor.beginEditBlock();
    cursor.removeSelectedText();
    insert(cursor, text);
    cursor.endEditBlock();
    return cursor.position();
}

void SourceDocument::insert(QTextCursor& cursor, const QString& text) {
    qsizetype inserted = 0;
    // Inserts the plain text up to `index`, and passes over the `skipped` characters after it.
    const auto catchUp = [&](qsizetype index, qsizetype skipped) {
        cursor.insertText(text.sliced(inserted, index - inserted), {});
        inserted = index + skipped;
    };
    const auto endBlock = [&](qsizetype index, qsizetype length) {
        catchUp(index, length);
        m_hasOtherLineEnds = true;
        cursor.insertBlock({}, formatWith(lineEndProperty, text.sliced(index, length)));
    };
    int column = cursor.positionInBlock();
    for (qsizetype index = 0; index < text.size(); ++index) {
        const QChar letter = text[index];
        if (letter == '\r' || letter == '\n') {
            const int length = splitsPair(text, index + 1) ? 2 : 1;
            if (QStringView(text).sliced(index, length) != m_lineEnd)
                endBlock(index, length);
            index += length - 1;
            column = 0;
            continue;
        }
        if (++column > longBlock && index > 0 && !splitsPair(text, index) &&
            (text[index - 1] == ' ' || text[index - 1] == ',' || column > longestBlock)) {
            endBlock(index, 0);
            column = 1;
        }
        if (needsStandIn(letter)) {
            catchUp(index, 1);
            cursor.insertText(QChar(QChar::ReplacementCharacter),
                              formatWith(characterProperty, QString(letter)));
        }
    }
    catchUp(text.size(), 0);
}

void SourceDocument::change(TextRange range, const QString& text) {
    const QString old = range == all() ? this->text() : textOf(range);
    if (old == text)
        return;
    qsizetype head = std::ranges::mismatch(old, text).in1 - old.begin();
    if (splitsPair(old, head) || splitsPair(text, head))
        --head;
    qsizetype tail =
        std::mismatch(old.rbegin(), old.rend() - head, text.rbegin(), text.rend() - head).first -
        old.rbegin();
    if (tail > 0 && (splitsPair(old, old.size() - tail) || splitsPair(text, text.size() - tail)))
        --tail;
    replace({positionAfter(range.from, head), positionAfter(range.from, old.size() - tail)},
            text.sliced(head, text.size() - head - tail));
}

/// A separator takes one position, whatever the length of the line end that it stands for.
int SourceDocument::positionAfter(int position, qsizetype textLength) const {
    for (QTextBlock next = findBlock(position).next();
         next.isValid() && position + textLength >= next.position(); next = next.next()) {
        textLength -= next.position() - 1 - position + lineEndBefore(next).size();
        position = next.position();
    }
    return position + static_cast<int>(textLength);
}

std::vector<TextRange> SourceDocument::findAll(const QString& wanted,
                                               Qt::CaseSensitivity sensitivity) const {
    std::vector<TextRange> matches;
    if (wanted.isEmpty())
        return matches;
    for (QTextBlock block = begin(); block.isValid();) {
        const int start = block.position();
        QString line;
        std::vector<qsizetype> partEnds;
        do {
            line += block.text();
            partEnds.push_back(line.size());
            block = block.next();
        } while (continuesLine(block));
        const auto positionOf = [&](qsizetype index) {
            const auto separators = std::ranges::upper_bound(partEnds, index) - partEnds.begin();
            return static_cast<int>(start + index + separators);
        };
        for (qsizetype index = 0; (index = line.indexOf(wanted, index, sensitivity)) >= 0;
             index += wanted.size())
            matches.push_back({positionOf(index), positionOf(index + wanted.size() - 1) + 1});
    }
    return matches;
}

int SourceDocument::lineOf(const QTextBlock& block) const {
    const int number = block.blockNumber();
    const auto continued = std::ranges::upper_bound(m_continuations, number);
    return number + 1 - static_cast<int>(continued - m_continuations.begin());
}

QTextBlock SourceDocument::firstBlockOf(int line) const {
    int number = line - 1;
    for (const int continuation : m_continuations)
        number += continuation <= number ? 1 : 0;
    return findBlockByNumber(number);
}

TextRange SourceDocument::rangeOfLines(int first, int last) const {
    const QTextBlock after = firstBlockOf(std::clamp(last, 1, lastLine()) + 1);
    return {firstBlockOf(std::clamp(first, 1, lastLine())).position(),
            after.isValid() ? after.position() - 1 : all().to};
}

} // namespace flowstep
