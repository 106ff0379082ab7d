#pragma once

#include <QPlainTextDocumentLayout>

namespace flowstep {

/// Sets code in rows of one height, with some air between them. A line that wraps breaks between
/// tokens where it can, and its further rows are indented.
class CodeLayout final : public QPlainTextDocumentLayout {
public:
    using QPlainTextDocumentLayout::QPlainTextDocumentLayout;

    int rowHeight() const;
    /// Leaves a row free below the block of that number, or below none if it is negative.
    void setNoteBlock(int number);

    /// Measures the widest line afresh, from the blocks that are used next.
    void forgetWidth();

    /// Its width is that of the widest line that has been seen. Qt would count hidden lines too.
    QSizeF documentSize() const override;
    QRectF blockBoundingRect(const QTextBlock& block) const override;

private:
    void wrapBetweenTokens(QTextBlock block) const;
    void announceSize() const;

    int m_noteBlock = -1;
    mutable double m_width = 0;
};

} // namespace flowstep
