#include "ui/workspace/breakpoints.h"

#include "ui/files/settings_key.h"
#include "ui/theme/theme.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QSettings>

namespace flowstep {
namespace {

// In the order of their enums. The settings hold these words.
QStringList kindNames() {
    return {"line", "op", "scope", "write", "full", "empty", "closed", "block", "nan"};
}
QStringList relationSigns() {
    return {"", "==", "!=", "<", "<=", ">", ">="};
}

QString keyOf(const QString& program) {
    return settingsKey("breakpoints", program);
}

struct Words {
    Q_DECLARE_TR_FUNCTIONS(Breakpoints)
};

} // namespace

QString breakpointText(const Breakpoint& breakpoint) {
    const QString subject = qt(breakpoint.subject);
    switch (breakpoint.kind) {
    case BreakKind::Line:
        return Words::tr("line %1 of %2")
            .arg(QString::number(breakpoint.line), QFileInfo(subject).fileName());
    case BreakKind::Op:
        return Words::tr("%1 fires").arg(subject);
    case BreakKind::Scope:
        return Words::tr("an op in %1 fires").arg(subject);
    case BreakKind::Write:
        return Words::tr("%1 changes").arg(subject);
    case BreakKind::QueueFull:
        return Words::tr("%1 turns full").arg(subject);
    case BreakKind::QueueEmpty:
        return Words::tr("%1 turns empty").arg(subject);
    case BreakKind::QueueClosed:
        return Words::tr("%1 is closed").arg(subject);
    case BreakKind::Block:
        return Words::tr("an op blocks");
    default:
        return Words::tr("a NaN or an infinity");
    }
}

QString conditionText(const Breakpoint& breakpoint) {
    if (breakpoint.relation == Relation::Any)
        return qt(breakpoint.condition);
    return relationSigns()[static_cast<int>(breakpoint.relation)] + " " +
           QString::number(breakpoint.bound, 'g', QLocale::FloatingPointShortest);
}

std::optional<Breakpoint> withCondition(Breakpoint breakpoint, const QString& text) {
    if (breakpoint.kind == BreakKind::Line) {
        breakpoint.condition = text.trimmed().toStdString();
        return breakpoint;
    }
    const auto match = QRegularExpression("^([=!<>]*)(.*)$").match(text.trimmed());
    const QString sign =
        match.captured(1).isEmpty() || match.captured(1) == "=" ? "==" : match.captured(1);
    bool isNumber = false;
    breakpoint.bound = match.captured(2).toDouble(&isNumber);
    if (text.trimmed().isEmpty())
        breakpoint.relation = Relation::Any;
    else if (isNumber && relationSigns().contains(sign))
        breakpoint.relation = static_cast<Relation>(relationSigns().indexOf(sign));
    else
        return std::nullopt;
    return breakpoint;
}

std::vector<Breakpoint> toggled(std::vector<Breakpoint> breakpoints, const Breakpoint& breakpoint) {
    if (std::erase_if(breakpoints, [&](const Breakpoint& each) { return each.isAt(breakpoint); }) ==
        0)
        breakpoints.push_back(breakpoint);
    return breakpoints;
}

std::vector<Breakpoint> rememberedBreakpoints(const QSettings& settings, const QString& program) {
    std::vector<Breakpoint> breakpoints;
    const QJsonArray list =
        QJsonDocument::fromJson(settings.value(keyOf(program)).toString().toUtf8()).array();
    for (const auto& entry : list) {
        const QJsonObject saved = entry.toObject();
        const auto kind = kindNames().indexOf(saved["kind"].toString());
        const auto breakpoint = withCondition({.kind = static_cast<BreakKind>(kind),
                                               .subject = saved["subject"].toString().toStdString(),
                                               .line = saved["line"].toInt(),
                                               .firstHit = saved["firstHit"].toInteger(1),
                                               .isEnabled = saved["enabled"].toBool(true)},
                                              saved["condition"].toString());
        if (kind >= 0 && breakpoint)
            breakpoints.push_back(*breakpoint);
    }
    return breakpoints;
}

std::vector<Breakpoint> breakpointsElsewhere(const QSettings& settings, const QString& program) {
    std::vector<Breakpoint> found;
    const QString prefix = keyOf({});
    for (const QString& key : settings.allKeys()) {
        const QString file =
            QString::fromUtf8(QByteArray::fromPercentEncoding(key.mid(prefix.size()).toLatin1()));
        if (key.startsWith(prefix) && file != program)
            for (const Breakpoint& breakpoint : rememberedBreakpoints(settings, file))
                if (breakpoint.kind == BreakKind::Line && qt(breakpoint.subject) == file)
                    found.push_back(breakpoint);
    }
    return found;
}

void rememberBreakpoints(const std::vector<Breakpoint>& breakpoints, QSettings& settings,
                         const QString& program) {
    QJsonArray list;
    for (const Breakpoint& breakpoint : breakpoints)
        list << QJsonObject{{"kind", kindNames()[static_cast<int>(breakpoint.kind)]},
                            {"subject", qt(breakpoint.subject)},
                            {"line", breakpoint.line},
                            {"condition", conditionText(breakpoint)},
                            {"firstHit", qint64{breakpoint.firstHit}},
                            {"enabled", breakpoint.isEnabled}};
    if (list.isEmpty())
        settings.remove(keyOf(program));
    else
        settings.setValue(keyOf(program),
                          QString::fromUtf8(QJsonDocument(list).toJson(QJsonDocument::Compact)));
}

} // namespace flowstep
