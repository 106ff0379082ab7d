#include "ui/documents/program_text.h"

#include "ui/documents/listing.h"

#include <QRegularExpression>
#include <QStringDecoder>
#include <QStringEncoder>

namespace flowstep {
namespace {

constexpr QByteArrayView byteOrderMark("\xEF\xBB\xBF");

/// Python's rule: UTF-8, unless a comment in the first two lines names another.
QByteArray declaredEncoding(const QString& text) {
    const QRegularExpression declaration(
        R"(\A(?:[ \t\f]*(?:#[^\r\n]*)?(?:\r\n?|\n))??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+))");
    const QRegularExpressionMatch found = declaration.match(text);
    return found.hasMatch() ? found.captured(1).toLatin1() : "utf-8";
}

[[noreturn]] void refuseText(const QString& reason) {
    throw std::runtime_error(reason.toStdString());
}

} // namespace

void ProgramText::setText(const QString& text) {
    if (std::exchange(m_text, text) == text)
        return;
    emit changed();
}

QString ProgramText::plainText() const {
    return withNewlines(m_text);
}

void ProgramText::supplyImports() {
    const QStringList missing = isScratch() ? missingImports(m_text) : QStringList();
    if (missing.isEmpty())
        return;
    m_supplied = missing;
    setText(withImports(m_text, missing));
}

void ProgramText::forgetSupplied() {
    m_supplied.clear();
    emit changed();
}

QByteArray ProgramText::encoded() const {
    const QByteArray encoding = declaredEncoding(m_text);
    QStringEncoder encoder(encoding.constData());
    if (!encoder.isValid())
        refuseText(tr("Its coding line names %1, which is no known encoding.").arg(encoding));
    const QByteArray bytes = encoder(m_text);
    if (QStringDecoder(encoding.constData())(bytes) != m_text)
        refuseText(
            tr("It has characters that %1 lacks. Change its coding line to utf-8 to keep them.")
                .arg(encoding));
    return m_hasByteOrderMark && bytes == m_text.toUtf8() ? byteOrderMark.toByteArray() + bytes
                                                          : bytes;
}

void ProgramText::decode(const QByteArray& bytes) {
    const bool hasMark = bytes.startsWith(byteOrderMark);
    const QByteArray body = bytes.mid(hasMark ? byteOrderMark.size() : 0);
    const QByteArray encoding = declaredEncoding(QString::fromLatin1(body));
    QStringDecoder decoder(encoding.constData());
    const QString text = decoder.isValid() ? decoder(body) : QString();
    // What would not be saved as it was read is not edited.
    if (!decoder.isValid() || bytes.size() > mostBytes || text.contains(QChar::Null) ||
        QStringEncoder(encoding.constData())(text) != body)
        refuseText(tr("%1 is no text in %2 of at most %3 MiB.")
                       .arg(path(), encoding, QString::number(mostBytes >> 20)));
    m_hasByteOrderMark = hasMark;
    m_text = text;
}

} // namespace flowstep
