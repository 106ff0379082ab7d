// Looking at the Python values of a program that is stopped.
#pragma once

#include "ui/workspace/workspace.h"

namespace flowstep {

/// Whether the cursor is where a program waits, with its calls alive.
bool canInspect(const Workspace& workspace);
/// The call that the user has chosen, or else the innermost of the thread in view or of the main
/// one.
DebugOptions::Frame frameInView(const Workspace& workspace);

/// Only if it `canInspect`. The answer is dropped if the program has moved by then.
void inspect(const Workspace& workspace, const command::Inspect& question, const QObject* context,
             const std::function<void(const reply::Inspected&)>& use);
/// Opens an array in the Value pane, or selects what stands for something of the graph.
void openValue(Workspace& workspace, command::Inspect question, const QString& name);

/// What a tensor of the graph has last been. It may be none.
ValueSummary lastValueOf(const Workspace& workspace, GraphId graph, Port port);
/// Its name in the graph, with its type and shape as they were built.
QString tensorText(const Moment& moment, GraphId graph, Port port);

} // namespace flowstep
