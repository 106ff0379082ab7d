#include "ui/documents/listing.h"

#include <QRegularExpression>

#include <algorithm>

namespace flowstep {
namespace {

/// Strings and comments.
constexpr const char* inertPattern =
    R"x("""[\s\S]*?"""|'''[\s\S]*?'''|"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|#[^\n]*)x";

/// Python wants these before any other statement.
QString withFuturesFirst(const QString& text) {
    QStringList lines = text.split('\n');
    std::ranges::stable_partition(
        lines, [](const QString& line) { return line.startsWith("from __future__ import"); });
    return lines.join('\n');
}

struct NumberedLine {
    qsizetype index = 0;
    int number = 0;
    qsizetype numberEnd = 0;
    qsizetype codeStart = -1; ///< Negative if the line has only its number.
};

/// A number may be set flush right, or be followed by a gap that is the same for all.
void stripNumbers(QStringList& lines, const std::vector<NumberedLine>& run) {
    const auto hasCode = [](const NumberedLine& line) { return line.codeStart >= 0; };
    const auto coded = std::ranges::count_if(run, hasCode);
    if (run.size() < (coded > 0 ? 2 : 3) || (coded == 0 && run[0].number != 1))
        return;
    qsizetype gap = std::numeric_limits<qsizetype>::max();
    qsizetype column = gap;
    qsizetype widest = 0;
    for (const NumberedLine& line : run) {
        widest = std::max(widest, line.numberEnd);
        if (hasCode(line)) {
            gap = std::min(gap, line.codeStart - line.numberEnd);
            column = std::min(column, line.codeStart);
        }
    }
    // Numbers that are set flush left have their padding behind them.
    const bool isInColumn = column >= widest && std::ranges::all_of(run, [&](const auto& line) {
                                return !hasCode(line) || (line.codeStart - column) % 2 == 0;
                            });
    for (const NumberedLine& line : run)
        lines[line.index] = hasCode(line)
                                ? lines[line.index].mid(isInColumn ? column : line.numberEnd + gap)
                                : QString("");
    // A gutter that was copied by itself leaves no blank lines behind.
    for (const NumberedLine& line : run)
        if (coded == 0)
            lines[line.index] = QString();
}

} // namespace

QString withNewlines(QString text) {
    return text.replace("\r\n", "\n").replace('\r', '\n');
}

QStringList missingImports(const QString& text) {
    const QString code = withPlainSpaces(text).remove(QRegularExpression(inertPattern));
    QStringList names{"threading", "time", "np", "tf"};
    names.removeIf([&](const QString& name) {
        const QRegularExpression use(QStringLiteral(R"((?<![A-Za-z_.])%1\.[A-Za-z_])").arg(name));
        const QRegularExpression binding(
            QStringLiteral(R"(import\b[^\n;]*(?<![\w.])%1\b(?!\.| as)|^%1 *=)").arg(name),
            QRegularExpression::MultilineOption);
        return !code.contains(use) || code.contains(binding);
    });
    return names;
}

QString withImports(const QString& text, const QStringList& names) {
    QString imports;
    for (const QString& name : names)
        imports += name == "tf"   ? "import tensorflow as tf\n"
                   : name == "np" ? "import numpy as np\n"
                                  : "import " + name + "\n";
    return withFuturesFirst(imports + (names.isEmpty() || text.startsWith("import ") ? "" : "\n") +
                            text);
}

QString withoutLineNumbers(const QString& text) {
    const QRegularExpression numbered(R"(^[ \t]*(\d{1,4})(?:[.:|](?!\d))?(?=[ \t]|$|[A-Za-z_#@]))");
    const QRegularExpression code(R"(\S)");
    QStringList lines = text.split('\n');
    for (QString& line : lines)
        if (line.isNull())
            line = "";
    std::vector<NumberedLine> run;
    for (qsizetype index = 0; index < lines.size(); ++index) {
        if (lines[index].trimmed().isEmpty())
            continue;
        const QRegularExpressionMatch found = numbered.match(lines[index]);
        const int number = found.captured(1).toInt();
        if (!run.empty() && (!found.hasMatch() || number != run.back().number + 1))
            stripNumbers(lines, std::exchange(run, {}));
        if (found.hasMatch())
            run.push_back({index, number, found.capturedEnd(),
                           lines[index].indexOf(code, found.capturedEnd())});
    }
    stripNumbers(lines, run);
    lines.removeIf([](const QString& line) { return line.isNull(); });
    const QString stripped = lines.join('\n');
    return stripped == text ? text : withFuturesFirst(stripped);
}

QString withPlainSpaces(const QString& text) {
    const QRegularExpression piece(QString(inertPattern) +
                                   R"(|([\x{A0}\x{2000}-\x{200B}\x{202F}\x{3000}\x{FEFF}]))");
    QString plain;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& found : piece.globalMatch(text)) {
        if (!found.hasCaptured(1))
            continue;
        const char16_t odd = found.capturedView(1)[0].unicode();
        plain += QStringView(text).mid(copied, found.capturedStart() - copied);
        plain += odd == u'\u3000' ? "  " : odd == u'\u200B' || odd == u'\uFEFF' ? "" : " ";
        copied = found.capturedEnd();
    }
    return plain + text.mid(copied);
}

bool isProse(const QString& line) {
    const QRegularExpression statement(
        R"(^(import|from|def|class|for|while|if|elif|else|with|try|except|print|return)\b|^[\w.\[\], ]+=)");
    const QRegularExpression words(R"(^[^"'(\[#]*(\p{Han}|\p{L}+,? +\p{L}+)|^\p{L}+:$)");
    return !line.trimmed().contains(statement) && line.trimmed().contains(words);
}

QString withLineCommentedOut(const QString& text, int line) {
    QStringList lines = text.split('\n');
    if (line >= 1 && line <= lines.size())
        lines[line - 1].insert(
            std::max<qsizetype>(lines[line - 1].indexOf(QRegularExpression(R"(\S)")), 0), "# ");
    return lines.join('\n');
}

QString unindented(const QString& text) {
    const QRegularExpression code(R"([^ \t])");
    QStringList lines = text.split('\n');
    qsizetype shared = text.size();
    for (const QString& line : lines)
        if (const qsizetype start = line.indexOf(code); start >= 0)
            shared = std::min(shared, start);
    for (QString& line : lines)
        line.remove(0, shared);
    return lines.join('\n');
}

} // namespace flowstep
