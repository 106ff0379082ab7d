#include "ui/program/indentation.h"

#include <QRegularExpression>

namespace flowstep {
namespace {

/// Changes the lines that are not empty, and keeps all line ends.
QString withEachLine(const QString& text, const std::function<QString(const QString&)>& change) {
    QString changed;
    qsizetype start = 0;
    for (qsizetype end = 0; end <= text.size(); ++end) {
        if (end < text.size() && text[end] != '\r' && text[end] != '\n')
            continue;
        if (end > start)
            changed += change(text.sliced(start, end - start));
        changed += QStringView(text).mid(end, 1);
        start = end + 1;
    }
    return changed;
}

} // namespace

QString indentationOf(const QString& line) {
    qsizetype length = 0;
    while (length < line.size() && (line[length] == ' ' || line[length] == '\t'))
        ++length;
    return line.first(length);
}

IndentStyle::IndentStyle(const QString& program) {
    const QRegularExpressionMatch block =
        QRegularExpression(R"((?:^|[\r\n])\w[^\r\n#]*:[ \t]*[\r\n]+(\t| +)[ \t]*\S)")
            .match(program);
    if (block.hasMatch())
        m_step = block.captured(1);
}

/// In a file with tabs, this many spaces count as a level.
int IndentStyle::width() const {
    return m_step == "\t" ? 4 : static_cast<int>(m_step.size());
}

QString IndentStyle::stepAt(int column) const {
    return m_step == "\t" ? m_step : m_step.sliced(column % width());
}

QString IndentStyle::shallower(QString indentation) const {
    const qsizetype spaces = indentation.size() - 1 - indentation.lastIndexOf('\t');
    indentation.chop(spaces == 0 ? 1 : (spaces - 1) % width() + 1);
    return indentation;
}

QString IndentStyle::after(const QString& code, const QString& indentation) const {
    if (code.contains(QRegularExpression(R"([:([{]\s*$)")))
        return indentation + m_step;
    if (code.contains(QRegularExpression(R"(^\s*(return|raise|pass|break|continue)\b)")))
        return shallower(indentation);
    return indentation;
}

QString IndentStyle::indented(const QString& lines) const {
    return withEachLine(lines, [&](const QString& line) { return m_step + line; });
}

QString IndentStyle::unindented(const QString& lines) const {
    return withEachLine(lines, [&](const QString& line) {
        const QString first = indentationOf(line.left(width()));
        return line.sliced(first.contains('\t') ? first.indexOf('\t') + 1 : first.size());
    });
}

} // namespace flowstep
