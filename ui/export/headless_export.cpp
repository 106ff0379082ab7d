#include "ui/export/headless_export.h"

#include "engine/formats/output_guard.h"
#include "ui/export/handout.h"
#include "ui/export/view_export.h"
#include "ui/files/whole_file.h"
#include "ui/graph/graph_view.h"
#include "ui/source/live_run.h"
#include "ui/workspace/wording.h"

#include <QCoreApplication>
#include <QRegularExpression>

#include <cstdio>

namespace flowstep {
namespace {

constexpr int failureStatus = 1;
constexpr int usageStatus = 2;
constexpr int deadlockStatus = 3;

int complain(const QString& message, int status) {
    std::fprintf(stderr, "flowstep: %s\n", qUtf8Printable(message));
    return status;
}

void waitUntil(const std::function<bool()>& condition) {
    while (!condition())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

/// Opens the file, and runs it if it is a program. What was built can be drawn whatever the status.
int build(Workspace& workspace, const Launch& launch) {
    workspace.load(launch);
    const Structure& structure = workspace.recording().structure();
    waitUntil([&] {
        return !workspace.source().isAlive() || structure.graphFile || !structure.files.empty();
    });
    if (structure.graphFile) {
        for (const std::string& warning : structure.graphFile->warnings)
            complain(qt(warning), 0);
        for (const std::string& fault : structure.graphFile->faults)
            complain(qt(fault), 0);
        return structure.graphFile->faults.empty() ? 0 : usageStatus;
    }
    if (workspace.source().status() == RunSource::Status::Recorded) {
        waitUntil([&] { return !workspace.source().isOpening(); });
        workspace.cursor().seek(workspace.recording().lastStep());
        return workspace.source().problem().isEmpty() ? 0
                                                      : complain(workspace.source().problem(), 0);
    }
    if (LiveRun* live = workspace.liveRun())
        live->endInput();
    workspace.go({Stride::Continue});
    waitUntil([&] { return workspace.source().status() != RunSource::Status::Moving; });
    const State& state = workspace.recording().live();
    if (!workspace.source().problem().isEmpty())
        return complain(workspace.source().problem(),
                        workspace.source().status() == RunSource::Status::Unopened ? usageStatus
                                                                                   : failureStatus);
    if (state.end && state.end->error)
        return complain(qt(state.end->error->type + ": " + state.end->error->message),
                        state.end->exitStatus);
    return state.diagnosis ? complain(plainText(state.diagnosis->cause), deadlockStatus) : 0;
}

int exportGuarded(const QString& workerExecutable, const PictureRequest& request) {
    const bool isPage = request.outPath.endsWith(".html", Qt::CaseInsensitive);
    if (!isPictureName(request.outPath) && !isPage)
        return complain(
            "The name after -o must end in .svg, .png, .pdf, .dot, .pbtxt, .py or .html.",
            usageStatus);
    if (request.hasLegend && (isPage || request.outPath.endsWith(".dot", Qt::CaseInsensitive)))
        return complain("--legend is for .svg, .png and .pdf.", usageStatus);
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
    const int status = build(workspace, launch);
    const Recording& recording = workspace.recording();
    const StepNumber step =
        request.step.value_or(isPage ? recording.firstStep() : recording.lastStep());
    if (step < recording.firstStep() || step > recording.lastStep())
        return complain(QStringLiteral("There is no step %1: choose from %2 to %3.")
                            .arg(step)
                            .arg(recording.firstStep())
                            .arg(recording.lastStep()),
                        usageStatus);
    if (!isPage)
        workspace.cursor().seek(step);
    if (workspace.moment().nodeCount(workspace.graph()) == 0)
        return status != 0 ? status : complain("The program built no graph.", failureStatus);

    workspace.setViewOption(&ViewOptions::isAcross, request.viewOptions.isAcross);
    workspace.setViewOption(&ViewOptions::colouring, request.viewOptions.colouring);
    GraphView view(workspace);
    for (QString scope : request.unfolded) {
        const int box = view.hierarchy().find(scope.remove(QRegularExpression("/$")).toStdString());
        if (box == noId)
            return complain("The graph has no scope '" + scope + "'.", usageStatus);
        view.unfold(box);
    }
    // The view is in no window, so it draws only when it is asked to.
    const auto draw = [&]() -> GraphScene& {
        view.arrange(view.arrangement());
        waitUntil([&] { return view.isSettled(); });
        return view.graphScene();
    };
    draw();
    if (isPage && recording.lastStep() - step > mostHandoutSteps)
        complain(QStringLiteral("The page has the steps %1 to %2, and the run has more. With "
                                "--step it starts later.")
                     .arg(step)
                     .arg(step + mostHandoutSteps),
                 0);
    guard.requireUnread();
    const QString error = !view.error().isEmpty() ? view.error()
                          : isPage
                              ? writeWhole(request.outPath, handoutOf(workspace, step, draw))
                              : exportScene(view.graphScene(), request.outPath, request.hasLegend);
    return error.isEmpty() ? status : complain(error, failureStatus);
}

} // namespace

int exportPicture(const QString& workerExecutable, const PictureRequest& request) {
    try {
        return exportGuarded(workerExecutable, request);
    } catch (const Error& error) {
        return complain(qt(error.what()), usageStatus);
    }
}

} // namespace flowstep
