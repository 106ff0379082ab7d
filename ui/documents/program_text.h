#pragma once

#include "ui/documents/document.h"

namespace flowstep {

/// A Python program. Its text keeps the file's own line ends.
class ProgramText final : public Document {
    Q_OBJECT

public:
    /// A larger program is shown and run, but not edited.
    static constexpr qint64 mostBytes = 4 << 20;

    using Document::Document;

    const QString& text() const { return m_text; }
    void setText(const QString& text);
    /// As Python reads it.
    QString plainText() const;

    /// Whether it began as pasted listings, which may lean on modules that they do not import.
    bool isScratch() const { return m_isScratch && isUntitled(); }
    void markAsScratch() { m_isScratch = true; }
    /// Adds those imports to a scratch program.
    void supplyImports();
    /// The names that were supplied last.
    const QStringList& supplied() const { return m_supplied; }
    void forgetSupplied();

    bool isModified() const override { return m_text != m_savedText; }
    QString filter() const override { return tr("Python program (*.py)"); }
    QByteArray snapshot() const override { return m_text.toUtf8(); }
    void restore(const QByteArray& snapshot) override { setText(QString::fromUtf8(snapshot)); }

protected:
    QByteArray encoded() const override;
    void decode(const QByteArray& bytes) override;
    void markSaved() override { m_savedText = m_text; }

private:
    QString m_text;
    QString m_savedText;
    bool m_hasByteOrderMark = false;
    bool m_isScratch = false;
    QStringList m_supplied;
};

} // namespace flowstep
