#pragma once

#include "ui/workspace/workspace.h"

#include <QDeadlineTimer>

// What the commands share that use a workspace with no window.
namespace flowstep {

inline constexpr int failureStatus = 1;
inline constexpr int usageStatus = 2;
inline constexpr int deadlockStatus = 3;

/// Writes to standard error, and gives `status` back.
int printComplaint(const QString& message, int status);
/// Gives the status with which the command must end.
int printReport(const QByteArray& text);

/// Gives false if the time is up first.
bool waitUntil(const std::function<bool()>& condition,
               QDeadlineTimer deadline = QDeadlineTimer::Forever);

/// Loads a file as far as a program's text, or the whole of a graph or a recording.
void openHeadless(Workspace& workspace, const Launch& launch);

struct Ending {
    int status = 0;
    QString problem;
    bool isCutShort = false; ///< By a limit.
};

/// Runs what is open to its end or to a hang, and leaves the cursor there.
Ending runHeadless(Workspace& workspace, QDeadlineTimer deadline = QDeadlineTimer::Forever);

} // namespace flowstep
