#pragma once

#include "ui/workspace/workspace.h"

class QWidget;

// These ask as `askWhereToWrite` does. They refuse, with a message, a file that the present run
// reads: the program, its modules, the graph, a checkpoint or a feed.
namespace flowstep {

QString askWhereToExport(QWidget& parent, const QString& title, const QString& source,
                         const QStringList& filters, const Workspace& workspace);

/// For the open document itself, which may be saved in its own place.
QString askWhereToSave(QWidget& parent, const QString& title, const QString& source,
                       const QStringList& filters, const Workspace& workspace);

/// Also refuses to replace anything but a recording.
QString askWhereToRecord(QWidget& parent, const QString& source, const Workspace& workspace);

} // namespace flowstep
