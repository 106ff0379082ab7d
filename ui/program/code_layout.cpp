#include "ui/program/code_layout.h"

#include "ui/program/indentation.h"

#include <QTextBlock>

namespace flowstep {
namespace {

constexpr double rowHeightInEms = 1.45;

/// Where a row that has room for the text from `start` to `end` should end.
int breakWithin(const QString& text, int start, int end) {
    const auto followsGap = [&](int index) {
        return !text[index].isSpace() && QStringView(u" \t,([{").contains(text[index - 1]);
    };
    const auto partsNames = [&](int index) {
        return (text[index] == '.' && index + 1 < text.size() && text[index + 1].isLetter()) ||
               (text[index].isLetter() && QStringView(u"=+-*/%<>&|:").contains(text[index - 1]));
    };
    const auto lastBreak = [&](const auto& mayBreak) {
        for (int index = end; index > start; --index)
            if (mayBreak(index))
                return index;
        return 0;
    };
    if (const int gap = lastBreak(followsGap))
        return gap;
    const int joint = lastBreak(partsNames);
    return joint > 0 ? joint : end;
}

} // namespace

int CodeLayout::rowHeight() const {
    return qRound(QFontInfo(document()->defaultFont()).pixelSize() * rowHeightInEms);
}

void CodeLayout::setNoteBlock(int number) {
    if (std::exchange(m_noteBlock, number) != number)
        announceSize();
}

void CodeLayout::forgetWidth() {
    m_width = 0;
    announceSize();
    requestUpdate();
}

QSizeF CodeLayout::documentSize() const {
    return {m_width, QPlainTextDocumentLayout::documentSize().height()};
}

/// Blocks are laid out only when they are asked about, so asking may change the size.
void CodeLayout::announceSize() const {
    emit const_cast<CodeLayout*>(this)->documentSizeChanged(documentSize());
}

/// Qt offers no way into its own laying out of a block, but asks for this before it uses one.
QRectF CodeLayout::blockBoundingRect(const QTextBlock& block) const {
    QRectF bounds = QPlainTextDocumentLayout::blockBoundingRect(block);
    if (!block.isValid() || !block.isVisible())
        return bounds;
    const QTextLayout& layout = *block.layout();
    // Rows that Qt has wrapped are not indented.
    if (layout.lineCount() > 1 && layout.lineAt(1).x() == layout.lineAt(0).x())
        wrapBetweenTokens(block);
    const int height = rowHeight();
    const QFontMetricsF metrics(document()->defaultFont());
    const int baseline = qRound((height + metrics.ascent() - metrics.descent()) / 2);
    for (int row = 0; row < layout.lineCount(); ++row) {
        QTextLine line = layout.lineAt(row);
        line.setPosition({line.x(), row * height + baseline - line.ascent()});
    }
    bounds.setHeight((layout.lineCount() + (block.blockNumber() == m_noteBlock ? 1 : 0)) * height);
    const double width = layout.lineAt(0).naturalTextWidth() + 2 * cursorWidth();
    if (width > m_width && layout.textOption().wrapMode() == QTextOption::NoWrap) {
        m_width = width;
        announceSize();
    }
    return bounds;
}

void CodeLayout::wrapBetweenTokens(QTextBlock block) const {
    QTextLayout& layout = *block.layout();
    const QString text = block.text();
    const QTextLine first = layout.lineAt(0);
    const double width = first.width();
    const auto codeStart = static_cast<int>(indentationOf(text).size());
    const double hanging = std::clamp(first.cursorToX(std::min(codeStart, first.textLength())) +
                                          layout.textOption().tabStopDistance(),
                                      1.0, std::max(width / 2, 1.0));
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        const double left = line.lineNumber() == 0 ? 0 : hanging;
        line.setLineWidth(width - left);
        const int end = line.textStart() + line.textLength();
        if (end < text.size())
            if (const int better = breakWithin(text, std::max(line.textStart(), codeStart), end);
                better < end)
                line.setLineWidth(line.cursorToX(better) + 1);
        line.setPosition({left, 0});
    }
    layout.endLayout();
    if (block.lineCount() == layout.lineCount())
        return;
    block.setLineCount(layout.lineCount());
    announceSize();
}

} // namespace flowstep
