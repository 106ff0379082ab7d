#include "ui/export/site.h"

#include "ui/export/handout.h"
#include "ui/export/headless_run.h"
#include "ui/export/view_export.h"
#include "ui/files/whole_file.h"
#include "ui/workspace/language.h"

#include <QDir>
#include <QTemporaryDir>
#include <QUrl>

namespace flowstep {
namespace {

struct Edition {
    const char* locale;
    const char* suffix; ///< Of its pages' names.
    const char* pictureSuffix;
    const char* name; ///< In its own language.
};

constexpr std::array editions{Edition{"en", ".html", ".png", "English"},
                              Edition{"zh_CN", ".zh.html", ".zh.png", "简体中文"}};

QString stemOf(const QString& lesson) {
    return QFileInfo(lesson).completeBaseName();
}

/// With no letter that would make it more than the name of a file beside the page.
QString addressOf(const QString& stem, const char* suffix) {
    return QString::fromLatin1(QUrl::toPercentEncoding(stem)) + suffix;
}

const Edition& otherThan(const Edition& edition) {
    return &edition == editions.data() ? editions[1] : editions[0];
}

class Site {
public:
    Site(QString workerExecutable, const QString& folder, QStringList lessons)
        : m_workerExecutable(std::move(workerExecutable)), m_folder(folder),
          m_lessons(std::move(lessons)) {}

    /// These give the reason why not, or nothing.
    QString addLesson(qsizetype index) {
        Workspace workspace(m_workerExecutable, Recording::defaultBudget);
        GraphView view(workspace);
        constexpr double patience = 30;
        Launch launch{.program = QFileInfo(m_lessons[index]).absoluteFilePath(),
                      .workingFolder = QFileInfo(m_lessons[index]).absolutePath(),
                      .hidesPaths = true,
                      .patience = patience,
                      .keepsValues = false};
        launch.takePins(false);
        const QString stem = stemOf(launch.program);
        std::optional<QStringList> schedules;
        for (const Edition& edition : editions) {
            const Language language{QLocale(edition.locale)};
            Handout handout(workspace, view);
            if (QString problem = run(workspace, launch); !problem.isEmpty())
                return problem;
            const Lesson lesson(workspace.recording().structure().files[0].text);
            handout.addRun(workspace.recording().firstStep());
            QString problem = exportScene(view.graphScene(),
                                          m_folder.filePath(stem + edition.pictureSuffix), false);
            if (handout.hasScheduleChallenge() && !schedules)
                schedules = schedulesOf(workspace);
            handout.addSchedules(schedules.value_or(QStringList()));
            if (problem.isEmpty())
                problem = writeWhole(m_folder.filePath(stem + edition.suffix),
                                     handout.page(linksOf(index, edition)));
            if (!problem.isEmpty())
                return problem;
            m_cards[&edition] << QJsonObject{{"title", lesson.title()},
                                             {"summary", lesson.summary()},
                                             {"address", addressOf(stem, edition.suffix)},
                                             {"picture", addressOf(stem, edition.pictureSuffix)}};
        }
        return {};
    }

    QString addIndex(const Edition& edition) {
        const Language language{QLocale(edition.locale)};
        const Edition& other = otherThan(edition);
        const QJsonObject data{
            {"language", Lesson::windowLanguage()},
            {"title", Handout::tr("Lessons")},
            {"read", Handout::tr("Read")},
            {"page", Handout::tr("Page %1 of %2")},
            {"navigation",
             QJsonArray{QJsonValue(QJsonArray{other.name, addressOf("index", other.suffix)})}},
            {"cards", m_cards[&edition]}};
        return writeWhole(m_folder.filePath(QStringLiteral("index") + edition.suffix),
                          webPage("index", data));
    }

private:
    /// A lesson may fail or hang on purpose.
    static QString run(Workspace& workspace, const Launch& launch) {
        openHeadless(workspace, launch);
        const auto& files = workspace.recording().structure().files;
        if (!workspace.source().problem().isEmpty())
            return workspace.source().problem();
        if (files.empty() || Lesson(files[0].text).pages.empty())
            return "It has no Markdown cell, so it is no lesson.";
        const Ending ending = runHeadless(workspace);
        return workspace.recording().lastStep() == 0 ? ending.problem : QString();
    }

    QList<Handout::Link> linksOf(qsizetype index, const Edition& edition) const {
        const Edition& other = otherThan(edition);
        QList<Handout::Link> links{{Handout::tr("Lessons"), addressOf("index", edition.suffix)},
                                   {other.name, addressOf(stemOf(m_lessons[index]), other.suffix)}};
        if (index + 1 < m_lessons.size())
            links << Handout::Link{Handout::tr("Next Lesson"),
                                   addressOf(stemOf(m_lessons[index + 1]), edition.suffix)};
        return links;
    }

    QString m_workerExecutable;
    QDir m_folder;
    QStringList m_lessons;
    std::map<const Edition*, QJsonArray> m_cards;
};

} // namespace

int exportSite(const QString& workerExecutable, const QString& folder, QStringList lessons) {
    const QTemporaryDir scratch;
    for (const QString& name : lessons.isEmpty() ? builtInLessons() : QStringList())
        if (const QString problem =
                writeWhole(lessons.emplace_back(scratch.filePath(name)), builtInLesson(name));
            !problem.isEmpty())
            return printComplaint(problem, failureStatus);
    QStringList stems{"index"};
    for (const QString& lesson : lessons) {
        if (stems.contains(stemOf(lesson)))
            return printComplaint("Two pages would be called '" + stemOf(lesson) +
                                      "'. Give the lesson another file name.",
                                  usageStatus);
        stems << stemOf(lesson);
    }
    // So that no page or picture of the user's own is replaced.
    const QDir place(folder);
    const QString mark = place.filePath(".flowstep-site");
    if (place.exists() && !place.isEmpty() && !QFileInfo::exists(mark))
        return printComplaint("'" + folder + "' has other files in it. Name a new folder.",
                              usageStatus);
    if (!QDir().mkpath(folder) || !writeWhole(mark, {}).isEmpty())
        return printComplaint("The folder '" + folder + "' cannot be written.", failureStatus);

    Site site(workerExecutable, folder, lessons);
    for (qsizetype index = 0; index < lessons.size(); ++index)
        if (const QString problem = site.addLesson(index); !problem.isEmpty())
            return printComplaint(lessons[index] + ": " + problem, failureStatus);
    for (const Edition& edition : editions)
        if (const QString problem = site.addIndex(edition); !problem.isEmpty())
            return printComplaint(problem, failureStatus);
    return 0;
}

} // namespace flowstep
