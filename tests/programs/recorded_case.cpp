#include "tests/programs/recorded_case.h"

#include "tests/programs/command.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace flowstep {
namespace {

QStringList matchesOf(const char* pattern, const QString& text) {
    QStringList found;
    for (const QRegularExpressionMatch& match : QRegularExpression(pattern).globalMatch(text))
        found << match.captured();
    return found;
}

bool areAlike(const QString& wanted, const QString& got) {
    const auto isReal = [](const QString& word) {
        return word.contains(QRegularExpression(R"(^-?\d+[.eE])"));
    };
    if (!isReal(wanted) || !isReal(got))
        return wanted == got;
    const double larger = std::max(std::abs(wanted.toDouble()), std::abs(got.toDouble()));
    return std::abs(wanted.toDouble() - got.toDouble()) <= std::max(1e-3 * larger, 1e-4);
}

} // namespace

QString difference(const QString& wanted, const QString& got) {
    constexpr const char* token = R"([A-Za-z_][\w/:]*|-?\d+\.?\d*(?:[eE][-+]?\d+)?|\S)";
    const QStringList tokens = matchesOf(token, got);
    qsizetype next = 0;
    for (const QString& line : wanted.split('\n'))
        for (const QString& word : matchesOf(token, line))
            if (const QString other = tokens.value(next++, "the end"); !areAlike(word, other))
                return QString("In '%1': expected %2, got %3").arg(line, word, other);
    return next < tokens.size() ? "More output follows: " + tokens[next] : QString();
}

QString faultOfCase(const QString& stem, const QStringList& options) {
    const QJsonObject hang = QJsonDocument::fromJson(contentsOf(stem + ".hang.json")).object();
    QJsonArray outputs =
        QJsonDocument::fromJson(contentsOf(stem + ".outcomes.json"))["possible"].toArray();
    if (outputs.isEmpty() && !QFile::exists(stem + ".out"))
        return "It has no recorded output.";
    if (outputs.isEmpty())
        outputs << QString(contentsOf(stem + ".out"));

    const Outcome outcome =
        Terminal().flowstep(QStringList("run") + options + QStringList(stem + ".py"));
    if (outcome.status != (hang.isEmpty() ? 0 : 3))
        return QString("It ended with %1: %2").arg(outcome.status).arg(outcome.err);
    QStringList differences;
    for (const auto& output : outputs)
        differences << difference(output.toString(), outcome.out);
    if (!differences.contains(""))
        return differences.first();
    const QStringList words = matchesOf(R"([\w/]+)", outcome.err);
    for (const auto& name : hang.isEmpty() ? QJsonArray() : hang["names"].toArray() + hang["cause"])
        if (!words.contains(name.toString()))
            return QString("%1 is not named in: %2").arg(name.toString(), outcome.err);
    return {};
}

} // namespace flowstep
