#include "ui/export/headless_export.h"

#include "engine/formats/graph_location.h"
#include "engine/formats/output_guard.h"
#include "ui/export/handout.h"
#include "ui/export/headless_run.h"
#include "ui/export/view_export.h"
#include "ui/files/whole_file.h"
#include "ui/graph/graph_view.h"

#include <QRegularExpression>

namespace flowstep {
namespace {

/// Opens the file, and runs it if it is a program. What was built can be drawn whatever the status.
int build(Workspace& workspace, const Launch& launch) {
    openHeadless(workspace, launch);
    if (const auto& file = workspace.recording().structure().graphFile) {
        for (const auto* sentences : {&file->warnings, &file->faults})
            for (const std::string& sentence : *sentences)
                printComplaint(qt(sentence), 0);
        return file->faults.empty() ? 0 : usageStatus;
    }
    const Ending ending = runHeadless(workspace);
    return ending.problem.isEmpty() ? ending.status : printComplaint(ending.problem, ending.status);
}

int exportGuarded(const QString& workerExecutable, const PictureRequest& request) {
    const bool isPage = request.outPath.endsWith(".html", Qt::CaseInsensitive);
    if (!isPictureName(request.outPath) && !isPage)
        return printComplaint(
            "The name after -o must end in .svg, .png, .pdf, .dot, .pbtxt, .py or .html.",
            usageStatus);
    if (request.hasLegend && (isPage || request.outPath.endsWith(".dot", Qt::CaseInsensitive)))
        return printComplaint("--legend is for .svg, .png and .pdf.", usageStatus);
    if (request.hasSchedules &&
        (!isPage || !formats::isProgramFile(request.launch.program.toStdString())))
        return printComplaint("--schedules is for the .html page of a program.", usageStatus);
    const formats::OutputGuard guard({request.outPath.toStdString()},
                                     {request.launch.program.toStdString()});
    Workspace workspace(workerExecutable,
                        isPage || request.step ? Recording::defaultBudget : std::size_t{16} << 20);
    Launch launch = request.launch;
    launch.hidesPaths = isPage;
    launch.keepsValues = false;
    if (isPage || request.step)
        launch.lastStepToRead = std::min<StepNumber>(request.step.value_or(0), INT64_MAX / 2) +
                                (isPage ? mostHandoutSteps : 0);
    launch.takePins(!request.pinsChoices);
    GraphView view(workspace);
    Handout handout(workspace, view);
    const int status = build(workspace, launch);
    const Recording& recording = workspace.recording();
    const StepNumber step =
        request.step.value_or(isPage ? recording.firstStep() : recording.lastStep());
    if (step < recording.firstStep() || step > recording.lastStep())
        return printComplaint(QStringLiteral("There is no step %1: choose from %2 to %3.")
                                  .arg(step)
                                  .arg(recording.firstStep())
                                  .arg(recording.lastStep()),
                              usageStatus);
    if (!isPage)
        workspace.cursor().seek(step);
    // A page has the code, the threads and the output besides.
    const bool hasProgram = isPage && !workspace.source().isGraphFile() && recording.lastStep() > 0;
    if (workspace.moment().nodeCount(workspace.graph()) == 0 && !hasProgram)
        return status != 0 ? status : printComplaint("The program built no graph.", failureStatus);

    workspace.setViewOption(&ViewOptions::isAcross, request.viewOptions.isAcross);
    workspace.setViewOption(&ViewOptions::colouring, request.viewOptions.colouring);
    for (QString scope : request.unfolded) {
        const int box = view.hierarchy().find(scope.remove(QRegularExpression("/$")).toStdString());
        if (box == noId)
            return printComplaint("The graph has no scope '" + scope + "'.", usageStatus);
        view.unfold(box);
    }
    drawHeadless(view);
    if (isPage && recording.lastStep() - step > mostHandoutSteps)
        printComplaint(QStringLiteral("The page has the steps %1 to %2, and the run has more. With "
                                      "--step it starts later.")
                           .arg(step)
                           .arg(step + mostHandoutSteps),
                       0);
    guard.requireUnread();
    QString error = view.error();
    if (error.isEmpty() && isPage) {
        handout.addRun(step);
        if (request.hasSchedules || handout.hasScheduleChallenge())
            handout.addSchedules(schedulesOf(workspace));
        error = writeWhole(request.outPath, handout.page());
    } else if (error.isEmpty()) {
        error = exportScene(view.graphScene(), request.outPath, request.hasLegend);
    }
    return error.isEmpty() ? status : printComplaint(error, failureStatus);
}

} // namespace

int exportPicture(const QString& workerExecutable, const PictureRequest& request) {
    try {
        return exportGuarded(workerExecutable, request);
    } catch (const Error& error) {
        return printComplaint(qt(error.what()), usageStatus);
    }
}

} // namespace flowstep
