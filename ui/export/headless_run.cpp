#include "ui/export/headless_run.h"

#include "ui/source/live_run.h"
#include "ui/workspace/wording.h"

#include <QCoreApplication>

#include <cstdio>
#include <cstring>

namespace flowstep {

using Status = RunSource::Status;

int printComplaint(const QString& message, int status) {
    std::fprintf(stderr, "flowstep: %s\n", qUtf8Printable(message));
    return status;
}

int printReport(const QByteArray& text) {
    const bool isWritten =
        std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0;
    return isWritten ? 0
                     : printComplaint("The output cannot be written: " + qt(std::strerror(errno)),
                                      failureStatus);
}

bool waitUntil(const std::function<bool()>& condition, QDeadlineTimer deadline) {
    constexpr int tickMilliseconds = 100;
    QTimer tick;
    tick.start(tickMilliseconds);
    while (!condition()) {
        if (deadline.hasExpired())
            return false;
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    return true;
}

void openHeadless(Workspace& workspace, const Launch& launch) {
    workspace.load(launch);
    const Structure& structure = workspace.recording().structure();
    waitUntil([&] {
        const RunSource& source = workspace.source();
        return source.isAlive() ? structure.graphFile || !structure.files.empty()
                                : !source.isOpening();
    });
}

Ending runHeadless(Workspace& workspace, QDeadlineTimer deadline) {
    const RunSource& source = workspace.source();
    if (source.status() == Status::Recorded) {
        workspace.cursor().seek(workspace.recording().lastStep());
        return {0, source.problem()};
    }
    if (LiveRun* live = workspace.liveRun())
        live->endInput();
    workspace.go({Stride::Continue});
    const State& state = workspace.recording().live();
    waitUntil(
        [&] {
            return source.status() != Status::Moving ||
                   (state.diagnosis && state.diagnosis->isOutOfPatience);
        },
        deadline);
    if (source.status() == Status::Moving) {
        const bool isStuck = state.diagnosis && !state.diagnosis->isProgress;
        Ending ending{
            isStuck ? deadlockStatus : failureStatus,
            isStuck ? "The program is probably stuck." : "The program has run out of time.", true};
        workspace.source().stop();
        return ending;
    }
    workspace.cursor().seek(workspace.recording().lastStep());
    if (!source.problem().isEmpty())
        return {source.status() == Status::Unopened ? usageStatus : failureStatus,
                source.problem()};
    if (state.end && state.end->error)
        return {state.end->exitStatus,
                qt(state.end->error->type + ": " + state.end->error->message)};
    return state.diagnosis ? Ending{deadlockStatus, plainText(state.diagnosis->cause)} : Ending();
}

} // namespace flowstep
