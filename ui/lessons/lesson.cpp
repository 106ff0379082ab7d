#include "ui/lessons/lesson.h"

#include "engine/protocol/pins.h"
#include "ui/theme/theme.h"
#include "ui/workspace/breakpoints.h"

#include <QDir>
#include <QRegularExpression>
#include <QResource>
#include <QTextBlock>
#include <QTextDocument>

namespace flowstep {
namespace {

QString settingOf(const formats::Cell& cell, const char* key) {
    const auto found = cell.settings.find(key);
    return found == cell.settings.end() ? QString() : qt(found->second);
}

/// Such as "write counter >= 3".
std::optional<Breakpoint> goalNamed(const QString& text) {
    const QMap<QString, BreakKind> kinds{{"op", BreakKind::Op},
                                         {"scope", BreakKind::Scope},
                                         {"write", BreakKind::Write},
                                         {"full", BreakKind::QueueFull},
                                         {"empty", BreakKind::QueueEmpty},
                                         {"closed", BreakKind::QueueClosed},
                                         {"block", BreakKind::Block},
                                         {"nan", BreakKind::NonFinite}};
    const QString kind = text.section(' ', 0, 0);
    if (!kinds.contains(kind))
        return std::nullopt;
    return withCondition({kinds[kind], text.section(' ', 1, 1).toStdString()},
                         text.section(' ', 2));
}

Page pageOf(const formats::Cell& cell, const QStringList& earlierIds) {
    const qsizetype role = roleNames().indexOf(settingOf(cell, "role"));
    Page page{.role = static_cast<Role>(std::max<qsizetype>(role, 0)),
              .line = cell.firstLine,
              .until = goalNamed(settingOf(cell, "until")),
              .means = settingOf(cell, "by")};
    if (const QString from = settingOf(cell, "from"); !from.isEmpty() && earlierIds.contains(from))
        page.startPage = earlierIds.indexOf(from);
    if (const int changes = settingOf(cell, "changes").toInt(); changes > 0)
        page.mostChanges = changes;
    if (const QStringList faulty = settingsNotUnderstood(cell, earlierIds); !faulty.isEmpty())
        page.problem = Lesson::tr("%1 is not understood.").arg(faulty.join(", "));
    return page;
}

void setText(Page& page, const formats::Cell& cell) {
    QString markdown = qt(cell.text);
    // Markdown would turn a line break within a Chinese sentence into a space.
    markdown.replace(QRegularExpression(R"(^(#.*)$)", QRegularExpression::MultilineOption),
                     "\\1\n");
    markdown.remove(
        QRegularExpression(R"((?<=[\x{3000}-\x{9fff}\x{ff00}-\x{ffef}])\n(?![-\n#>*|]|\d+\.) *)"));
    page.text = markdown;
    page.textLine = cell.firstLine;
    page.choices.clear();
    if (page.role != Role::Predict && page.role != Role::Challenge)
        return;
    const qsizetype rule = markdown.indexOf(QRegularExpression("\n-{3,}\n"));
    page.answer = rule < 0 ? QString() : markdown.mid(rule + 1).section('\n', 1);
    page.text = markdown.left(rule);
    if (page.role == Role::Predict) {
        page.choices = page.text.split("\n- ");
        page.text = page.choices.takeFirst();
    }
}

} // namespace

QStringList roleNames() {
    return {"", "predict", "try", "challenge"};
}

Lesson::Lesson(std::string_view program, const QString& language) {
    constexpr int beyondAll = std::numeric_limits<int>::max();
    QStringList ids;
    std::vector<std::size_t> awaitingCode;  // Their code is still to come.
    std::vector<std::size_t> awaitingLimit; // They run the code that came last.
    bool followsPage = false;
    for (const formats::Cell& cell : formats::cellsOf(program)) {
        const QString cellLanguage = settingOf(cell, "lang");
        if (cell.isMarkdown && followsPage && !cellLanguage.isEmpty()) {
            if (cellLanguage.left(2) == language)
                setText(pages.back(), cell);
        } else if (cell.isMarkdown) {
            setText(pages.emplace_back(pageOf(cell, ids)), cell);
            ids << settingOf(cell, "id");
            if (pages.back().until)
                awaitingCode.push_back(pages.size() - 1);
            else if (pages.size() == 1 && !codeLines.empty())
                awaitingLimit.push_back(0);
            followsPage = true;
        } else if (!cell.codeLines.empty()) {
            if (std::exchange(followsPage, false)) {
                for (const std::size_t page : awaitingLimit)
                    pages[page].limitLine = cell.codeLines[0];
                awaitingCode.push_back(pages.size() - 1);
                awaitingLimit = std::exchange(awaitingCode, {});
            }
            codeLines.insert(codeLines.end(), cell.codeLines.begin(), cell.codeLines.end());
        }
    }
    for (const std::size_t page : awaitingLimit)
        pages[page].limitLine = beyondAll;
}

QString Lesson::windowLanguage() {
    return tr("en", "The lang of the lesson cells to show");
}

QString Lesson::title() const {
    QTextDocument text;
    text.setMarkdown(pages.at(0).text);
    return text.firstBlock().text();
}

QString Lesson::summary() const {
    QTextDocument text;
    text.setMarkdown(pages.at(0).text);
    return text.firstBlock().next().text();
}

QStringList settingsNotUnderstood(const formats::Cell& cell, const QStringList& earlierIds) {
    const Pins pins(cell.settings);
    const QString from = settingOf(cell, "from");
    QStringList faulty;
    for (const auto& [key, isUnderstood] :
         {std::pair("role", roleNames().contains(settingOf(cell, "role"))),
          {"until", goalNamed(settingOf(cell, "until")).has_value()},
          {"from", !from.isEmpty() && earlierIds.contains(from)},
          {"by", QStringList{"edit", "schedule", "hand"}.contains(settingOf(cell, "by"))},
          {"changes", settingOf(cell, "changes").toInt() > 0},
          {"seed", pins.seed && earlierIds.isEmpty()},
          {"preset", pins.preset && earlierIds.isEmpty()}})
        if (cell.settings.contains(key) && !isUnderstood)
            faulty << QStringLiteral("%1=\"%2\"").arg(key, settingOf(cell, key));
    return faulty;
}

bool isSettingName(const std::string& name) {
    return QStringLiteral("seed preset lang until role by changes id from")
        .split(' ')
        .contains(qt(name));
}

QStringList builtInLessons() {
    return QDir(":/lessons").entryList({"*.py"}, QDir::Files, QDir::Name);
}

QByteArray builtInLesson(const QString& name) {
    return QResource(":/lessons/" + name).uncompressedData();
}

} // namespace flowstep
