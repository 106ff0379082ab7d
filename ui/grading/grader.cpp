#include "ui/grading/grader.h"

#include "engine/formats/graph_location.h"
#include "engine/recording/trace_file.h"
#include "ui/export/headless_run.h"
#include "ui/files/csv_field.h"
#include "ui/files/whole_file.h"
#include "ui/lessons/challenge.h"
#include "ui/source/live_run.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryDir>

#include <filesystem>

namespace flowstep {
namespace {

struct Result {
    QString file;
    QList<int> solved; ///< The numbers of the challenges, from 1.
    QStringList failed;
};

/// What the teacher has set.
struct Assignment {
    std::string text;
    std::vector<Page> challenges;
    Launch launch;
};

/// Gives the reason why not, or nothing.
QString copyInto(const QTemporaryDir& folder, const QString& path) {
    const QFileInfo source(QDir::cleanPath(path));
    std::error_code error;
    std::filesystem::copy(source.filesystemAbsoluteFilePath(),
                          folder.filePath(source.fileName()).toStdString(),
                          std::filesystem::copy_options::recursive |
                              std::filesystem::copy_options::overwrite_existing,
                          error);
    if (!error)
        return {};
    return "'" + path +
           (error == std::errc::no_space_on_device ? "' cannot be copied to a scratch folder: "
                                                   : "' cannot be read: ") +
           qt(error.message()) + ".";
}

/// One submission, in a folder and a process of its own.
class Trial {
public:
    Trial(const QString& workerExecutable, const GradeRequest& request,
          const Assignment& assignment)
        : m_request(request), m_assignment(assignment),
          m_workspace(workerExecutable, Recording::defaultBudget), m_launch(assignment.launch),
          m_deadline(qRound64(request.seconds * 1000)) {
        m_launch.patience = request.patience;
        m_launch.workingFolder = m_folder.path();
        m_launch.mostMebibytes = request.mebibytes;
    }

    Result mark(const QString& file) {
        QString problem = m_folder.isValid() ? QString() : m_folder.errorString();
        for (const QString& path : m_request.dataPaths)
            problem += copyInto(m_folder, path);
        if (problem.isEmpty())
            problem = isTraceFile(file.toStdString()) ? replay(file) : open(file);
        if (!problem.isEmpty())
            return {file, {}, {problem}};
        const Ending ending = runHeadless(m_workspace, m_deadline);
        if (ending.isCutShort || !m_workspace.source().problem().isEmpty())
            return {file, {}, {ending.problem}};
        Result result{file};
        for (int number = 1; const Page& challenge : m_assignment.challenges) {
            const Judgement judgement = judgeRun(challenge);
            const QString which = m_assignment.challenges.size() > 1
                                      ? QStringLiteral("Challenge %1: ").arg(number)
                                      : QString();
            for (const auto& [claim, sentence] : judgement.failures)
                result.failed << which + (claim.isEmpty() ? sentence : claim + ": " + sentence);
            if (judgement.verdict == Verdict::Solved)
                result.solved << number;
            else if (judgement.failures.empty())
                result.failed << which + "The run has not come to its end.";
            ++number;
        }
        if (!result.failed.isEmpty() && m_workspace.recording().live().diagnosis)
            result.failed << "The program hangs: " + ending.problem;
        result.failed.removeDuplicates();
        return result;
    }

private:
    QString open(const QString& file) {
        if (!formats::isProgramFile(file.toStdString()))
            return "It is neither a program nor a recording.";
        if (QString problem = copyInto(m_folder, file); !problem.isEmpty())
            return problem;
        m_launch.program = m_folder.filePath(QFileInfo(file).fileName());
        openHeadless(m_workspace, m_launch);
        return m_workspace.source().problem();
    }

    /// A recording could be made to say anything, so only its text and its choices are taken.
    QString replay(const QString& file) {
        openHeadless(m_workspace, {.program = file, .keepsValues = false});
        const Structure& recorded = m_workspace.recording().structure();
        if (!m_workspace.source().problem().isEmpty())
            return m_workspace.source().problem();
        if (recorded.files.empty())
            return "The recording is of no program.";
        m_launch.program = m_folder.filePath(QFileInfo(qt(recorded.files[0].path)).fileName());
        m_launch.unsavedText = m_folder.filePath(".submitted");
        m_launch.seed = static_cast<int>(recorded.start.seed);
        m_launch.preset = recorded.start.preset;
        m_launch.schedule = recorded.schedule ? qt(toText(*recorded.schedule)) : QString();
        if (QString problem =
                writeWhole(m_launch.unsavedText, QByteArray::fromStdString(recorded.files[0].text));
            !problem.isEmpty())
            return problem;
        m_workspace.cursor().seek(m_workspace.recording().lastStep());
        m_workspace.branch(m_launch);
        const auto isOver = [this] {
            return m_workspace.replay() == nullptr || !m_workspace.replay()->isReplaying();
        };
        if (!waitUntil(isOver, m_deadline))
            return "The program has run out of time.";
        return m_workspace.liveRun() != nullptr && m_workspace.liveRun()->hasCaughtUp()
                   ? QString()
                   : "The program does not do what the recording says.";
    }

    /// What is done by hand counts at any step.
    Judgement judgeRun(const Page& challenge) const {
        constexpr StepNumber mostSteps = 2000;
        const Recording& recording = m_workspace.recording();
        const auto judgeAt = [&](StepNumber step) {
            return judge(challenge, recording.momentAt(step), m_assignment.text);
        };
        const StepNumber last = recording.lastStep();
        if (const auto& choices = recording.structure().choices;
            challenge.means == "hand" && !choices.empty())
            for (StepNumber step = std::max(choices[0].step, last - mostSteps); step < last; ++step)
                if (Judgement judgement = judgeAt(step); judgement.verdict == Verdict::Solved)
                    return judgement;
        return judgeAt(last);
    }

    const GradeRequest& m_request;
    const Assignment& m_assignment;
    QTemporaryDir m_folder;
    Workspace m_workspace;
    Launch m_launch;
    QDeadlineTimer m_deadline;
};

QByteArray reportOf(const std::vector<Result>& results, int total, GradeRequest::Format format) {
    QJsonArray entries;
    QByteArray table = "file,solved,total,failed";
    for (int number = 1; number <= total; ++number)
        table += ",challenge " + QByteArray::number(number);
    table += '\n';
    QString text;
    for (const auto& [file, solved, failed] : results) {
        QJsonArray marks;
        table += csvField(file) + QStringLiteral(",%1,%2,").arg(solved.size()).arg(total).toUtf8() +
                 csvField(failed.join(' '));
        for (int number = 1; number <= total; ++number) {
            marks << solved.contains(number);
            table += solved.contains(number) ? ",1" : ",0";
        }
        table += '\n';
        entries << QJsonObject{{"file", file},
                               {"solved", solved.size()},
                               {"total", total},
                               {"failed", QJsonArray::fromStringList(failed)},
                               {"challenges", marks}};
        text +=
            printable(file) + QStringLiteral(": %1 of %2 solved\n").arg(solved.size()).arg(total);
        for (const QString& failure : failed)
            text += "    " + printable(failure) + '\n';
    }
    return format == GradeRequest::Format::Json
               ? QJsonDocument(QJsonObject{{"submissions", entries}}).toJson()
           : format == GradeRequest::Format::Csv ? table
                                                 : text.toUtf8();
}

} // namespace

int grade(const QString& workerExecutable, const GradeRequest& request) {
    Assignment assignment{.launch = {.program = request.lesson, .keepsValues = false}};
    if (!request.virtualenv.isEmpty())
        assignment.launch.virtualenv = QFileInfo(request.virtualenv).absoluteFilePath();
    assignment.launch.takePins(false);
    Workspace teachers(workerExecutable, Recording::defaultBudget);
    openHeadless(teachers, assignment.launch);
    if (!teachers.source().problem().isEmpty())
        return printComplaint(teachers.source().problem(), usageStatus);
    if (const auto& files = teachers.recording().structure().files; !files.empty())
        assignment.text = files[0].text;
    for (const Page& page : Lesson(assignment.text, "en").pages) {
        if (page.role != Role::Challenge)
            continue;
        // A slip of the teacher's must not let a submission pass.
        if (!page.problem.isEmpty() || claimsIn(page.text).empty() ||
            !unknownClaimsIn(page.text).empty())
            return printComplaint(
                QStringLiteral("The challenge at line %1 of '%2' has no claim, or has a claim or a "
                               "setting that is not understood. flowstep check tells more.")
                    .arg(QString::number(page.line), request.lesson),
                usageStatus);
        assignment.challenges.push_back(page);
    }
    if (assignment.challenges.empty())
        return printComplaint("'" + request.lesson + "' has no cell with role=\"challenge\".",
                              usageStatus);
    std::vector<Result> results;
    results.reserve(request.submissions.size());
    for (const QString& file : request.submissions)
        results.push_back(Trial(workerExecutable, request, assignment).mark(file));
    return printReport(
        reportOf(results, static_cast<int>(assignment.challenges.size()), request.format));
}

} // namespace flowstep
