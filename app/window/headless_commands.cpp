#include "app/window/headless_commands.h"

#include "ui/export/headless_export.h"
#include "ui/export/headless_run.h"
#include "ui/export/site.h"
#include "ui/grading/grader.h"
#include "ui/grading/lesson_check.h"
#include "ui/workspace/language.h"

#include <QCommandLineParser>

namespace flowstep {
namespace {

Launch launchOf(const QCommandLineParser& parser) {
    const QStringList given = parser.positionalArguments();
    return {.program = given.value(1),
            .arguments = given.mid(2),
            .virtualenv = parser.value("venv"),
            .python = parser.value("python"),
            .seed = parser.value("seed").toInt(),
            .skipsWaits = parser.isSet("skip-waits")};
}

PictureRequest pictureRequestOf(const QCommandLineParser& parser) {
    const QStringList colourings{"", "scope", "family", "device"};
    return {.launch = launchOf(parser),
            .pinsChoices = !parser.isSet("seed"),
            .step = parser.isSet("step") ? std::optional(parser.value("step").toLongLong())
                                         : std::nullopt,
            .outPath = parser.value("out"),
            .unfolded = parser.values("unfold"),
            .viewOptions = {.isAcross = parser.isSet("left-to-right"),
                            .colouring = static_cast<Colouring>(std::max<qsizetype>(
                                colourings.indexOf(parser.value("colour-by")), 0))},
            .hasLegend = parser.isSet("legend"),
            .hasSchedules = parser.isSet("schedules")};
}

GradeRequest gradeRequestOf(const QCommandLineParser& parser) {
    using enum GradeRequest::Format;
    const QStringList given = parser.positionalArguments();
    return {.lesson = given.value(1),
            .submissions = given.mid(2),
            .dataPaths = parser.values("with"),
            .virtualenv = parser.value("venv"),
            .seconds = parser.value("time-limit").toDouble(),
            .patience = parser.value("patience").toDouble(),
            .mebibytes = parser.value("memory-mib").toInt(),
            .format = parser.isSet("json")  ? Json
                      : parser.isSet("csv") ? Csv
                                            : Text};
}

} // namespace

bool isHeadlessCommand(const QString& word) {
    return QStringList{"export", "site", "grade", "--check-lesson"}.contains(word);
}

int runHeadlessCommand(const QString& workerExecutable, const QStringList& words) {
    QCommandLineParser parser;
    parser.addOptions({{{"o", "out"}, {}, "OUT"},
                       {"time-limit", {}, "SECONDS", "30"},
                       {"patience", {}, "SECONDS", "30"},
                       {"memory-mib", {}, "N", "2048"}});
    for (const char* name : {"seed", "python", "venv", "unfold", "step", "colour-by", "with"})
        parser.addOption({name, {}, "VALUE"});
    for (const char* name : {"skip-waits", "left-to-right", "legend", "schedules", "json", "csv"})
        parser.addOption(QCommandLineOption(name));
    // The command is to be the first of the plain words, whatever it looks like.
    if (!parser.parse(QStringList{words[0], "command"} + words.mid(2)))
        return printComplaint(parser.errorText(), usageStatus);
    if (words[1] == "site")
        return exportSite(workerExecutable, parser.value("out"),
                          parser.positionalArguments().mid(1));
    if (words[1] == "grade")
        return grade(workerExecutable, gradeRequestOf(parser));
    if (words[1] == "--check-lesson")
        return checkLesson(workerExecutable, launchOf(parser), parser.value("patience").toDouble());
    const Language language(QLocale::system());
    return exportPicture(workerExecutable, pictureRequestOf(parser));
}

} // namespace flowstep
