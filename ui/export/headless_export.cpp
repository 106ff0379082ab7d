#include "ui/export/headless_export.h"

#include "ui/export/view_export.h"
#include "ui/graph/graph_view.h"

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
int build(Debugger& debugger, const Launch& launch) {
    debugger.load(launch);
    const Structure& structure = debugger.recording().structure();
    waitUntil(
        [&] { return !debugger.isAlive() || structure.graphFile || !structure.files.empty(); });
    if (structure.graphFile) {
        for (const std::string& warning : structure.graphFile->warnings)
            complain(qt(warning), 0);
        for (const std::string& fault : structure.graphFile->faults)
            complain(qt(fault), 0);
        return structure.graphFile->faults.empty() ? 0 : usageStatus;
    }
    if (debugger.status() == Debugger::Status::Recorded) {
        waitUntil([&] { return !debugger.isOpening(); });
        debugger.seek(debugger.recording().lastStep());
        return debugger.problem().isEmpty() ? 0 : complain(debugger.problem(), 0);
    }
    debugger.endInput();
    debugger.go({Stride::Continue});
    waitUntil([&] { return debugger.status() != Debugger::Status::Moving; });
    const State& state = debugger.recording().live();
    if (!debugger.problem().isEmpty())
        return complain(debugger.problem(), debugger.status() == Debugger::Status::Unopened
                                                ? usageStatus
                                                : failureStatus);
    if (state.end && state.end->error)
        return complain(qt(state.end->error->type + ": " + state.end->error->message),
                        state.end->exitStatus);
    return state.diagnosis ? complain(plainText(state.diagnosis->cause), deadlockStatus) : 0;
}

} // namespace

int exportPicture(const QString& workerExecutable, const PictureRequest& request) {
    if (!isPictureName(request.outPath))
        return complain("The name after -o must end in .svg, .png, .pdf, .dot or .pbtxt.",
                        usageStatus);
    Workspace workspace(workerExecutable, std::size_t{16} << 20);
    const int status = build(workspace.debugger(), request.launch);
    if (workspace.moment().nodeCount(workspace.graph()) == 0)
        return status != 0 ? status : complain("The program built no graph.", failureStatus);

    workspace.setLens(&Lens::isAcross, request.lens.isAcross);
    workspace.setLens(&Lens::colouring, request.lens.colouring);
    GraphView view(workspace);
    for (QString scope : request.unfolded) {
        const int box = view.hierarchy().find(scope.remove(QRegularExpression("/$")).toStdString());
        if (box == noId)
            return complain("The graph has no scope '" + scope + "'.", usageStatus);
        view.unfold(box);
    }
    emit workspace.changed();
    waitUntil([&] { return view.isSettled(); });
    const QString error =
        view.error().isEmpty() ? exportScene(view.graphScene(), request.outPath) : view.error();
    return error.isEmpty() ? status : complain(error, failureStatus);
}

} // namespace flowstep
